// The formats of numbers, and those of strings that need no parser.

/** Whether an integer fits 32 bits. */
export function isInt32(value: number): boolean {
  return value === (value | 0);
}

/** Whether a number is within the range of a 32-bit float. It may lose precision. */
export function isFloat32(value: number): boolean {
  return Number.isFinite(Math.fround(value));
}

/** Whether text is padded base64 in the standard alphabet. Empty text is not. */
export function isBase64(text: string): boolean {
  return text.length % 4 === 0 && /^[A-Za-z\d+/]+={0,2}$/.test(text);
}

/** Whether text is a lower-case DNS label. */
export function isShortName(text: string): boolean {
  return text.length <= 63 && !text.includes(".") && isLongName(text);
}

/** Whether text is a lower-case DNS subdomain. Only the whole has a limit on its length. */
export function isLongName(text: string): boolean {
  return text.length <= 253 && text.split(".").every((label) => /^(?!-)[a-z\d-]*[a-z\d]$/.test(label));
}

/** Whether text is a BSON object ID. */
export function isObjectID(text: string): boolean {
  return /^[\da-f]{24}$/i.test(text);
}

/** Whether text is a UUID. Each hyphen may be left out. */
export function isUUID(text: string): boolean {
  return /^[\da-f]{8}(-?[\da-f]{4}){3}-?[\da-f]{12}$/i.test(text);
}

function isUUIDWith(versionAndVariant: RegExp, text: string): boolean {
  return isUUID(text) && versionAndVariant.test(text.replace(/-/g, "").slice(12));
}

/** Whether text is a version 3 UUID, of any variant. */
export function isUUID3(text: string): boolean {
  return isUUIDWith(/^3/, text);
}

/** Whether text is a version 4 UUID. */
export function isUUID4(text: string): boolean {
  return isUUIDWith(/^4...[89ab]/i, text);
}

/** Whether text is a version 5 UUID. */
export function isUUID5(text: string): boolean {
  return isUUIDWith(/^5...[89ab]/i, text);
}

function checksum(digits: string, weigh: (digit: number, index: number) => number): number {
  return digits.split("").reduce((sum, digit, index) => sum + weigh(digit === "X" ? 10 : Number(digit), index), 0);
}

function withoutSeparators(text: string): string {
  return text.replace(/[\t\n\f\r -]/g, "");
}

/** Whether text is an ISBN of either length. */
export function isISBN(text: string): boolean {
  return isISBN10(text) || isISBN13(text);
}

/** Whether text is an ISBN-10 with the right check digit. */
export function isISBN10(text: string): boolean {
  const digits = withoutSeparators(text);
  return /^\d{9}[\dX]$/.test(digits) && checksum(digits, (digit, index) => digit * (index + 1)) % 11 === 0;
}

/** Whether text is an ISBN-13 with the right check digit. */
export function isISBN13(text: string): boolean {
  const digits = withoutSeparators(text);
  return /^\d{13}$/.test(digits) && checksum(digits, (digit, index) => (index % 2 ? 3 * digit : digit)) % 10 === 0;
}

/** Whether the digits in text, whatever stands between them, are a known issuer's card number. */
export function isCreditCard(text: string): boolean {
  const digits = text.replace(/\D/g, "");
  const issuersByLength: Record<number, RegExp> = {
    13: /^4/,
    14: /^(30[0-5]|36|38)/,
    15: /^(34|37|1800|2131)/,
    16: /^(35|4|5[1-5]|6011|65)/,
  };
  const luhn = (digit: number, index: number): number =>
    (digits.length - index) % 2 ? digit : 2 * digit - (digit > 4 ? 9 : 0);
  return issuersByLength[digits.length]?.test(digits) === true && checksum(digits, luhn) % 10 === 0;
}

/** Whether text is a US social security number, with both separators. */
export function isSSN(text: string): boolean {
  return /^\d{3}[ -]\d{2}[ -]\d{4}$/.test(text);
}

/** Whether text is three or six hexadecimal digits, with or without a "#". */
export function isHexColor(text: string): boolean {
  return /^#?([\da-f]{3}){1,2}$/i.test(text);
}

/** Whether text is a colour such as "rgb(255, 0, 0)". */
export function isRGBColor(text: string): boolean {
  const channels = /^rgb\(([^)]*)\)$/.exec(text)?.[1]?.split(",") ?? [];
  const isChannel = (channel: string): boolean =>
    /^[\t\n\f\r ]*(0|[1-9]\d*)[\t\n\f\r ]*$/.test(channel) && Number(channel) <= 255;
  return channels.length === 3 && channels.every(isChannel);
}
