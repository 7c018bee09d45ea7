// Addresses, host names and URIs, as the Kubernetes API server reads them.

/** How the numbers in an address may be written. Older parts of Kubernetes allow any number of leading zeros. */
interface Spelling {
  readonly octet: RegExp;
  readonly group: RegExp;
}

const strict: Spelling = { octet: /^(0|[1-9]\d*)$/, group: /^[\da-f]{1,4}$/i };
const padded: Spelling = { octet: /^\d+$/, group: /^0*[\da-f]{1,4}$/i };

function isDotted(text: string, spelling: Spelling): boolean {
  const octets = text.split(".");
  return octets.length === 4 && octets.every((octet) => spelling.octet.test(octet) && Number(octet) <= 255);
}

function isColonSeparated(text: string, spelling: Spelling): boolean {
  const lastStart = text.lastIndexOf(":") + 1;
  const hexadecimal = isDotted(text.slice(lastStart), spelling) ? `${text.slice(0, lastStart)}0:0` : text;
  const halves = hexadecimal.split("::");
  const groups = halves.flatMap((half) => (half === "" ? [] : half.split(":")));
  const isComplete = halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return isComplete && groups.every((group) => spelling.group.test(group));
}

/** Whether text is an IP address of either family, with no leading zeros in a dotted part. */
export function isIP(text: string): boolean {
  return isDotted(text, strict) || isIPv6(text);
}

/** Whether text is an IPv4 address, or an IPv6 address that ends in one. Leading zeros are allowed. */
export function isIPv4(text: string): boolean {
  return isDotted(text, padded) || (text.includes(".") && isColonSeparated(text, padded));
}

/** Whether text is an IPv6 address with no zone. */
export function isIPv6(text: string): boolean {
  return isColonSeparated(text, strict);
}

/** Whether text is an address and a prefix length. Leading zeros and host bits are allowed. */
export function isCIDR(text: string): boolean {
  const [, address = "", length = ""] = /^([^/]*)\/(\d+)$/.exec(text) ?? [];
  return isDotted(address, padded) ? Number(length) <= 32 : isColonSeparated(address, padded) && Number(length) <= 128;
}

/** Whether text is a hardware address of 6, 8 or 20 bytes. */
export function isMAC(text: string): boolean {
  const layout = /^(\w\w(:\w\w)+|\w\w(-\w\w)+|\w{4}(\.\w{4})+|\w+)$/;
  return /^([\da-f]{12}|[\da-f]{16}|[\da-f]{40})$/i.test(text.replace(/[:.-]/g, "")) && layout.test(text);
}

function utf8Length(text: string): number {
  return Array.from(text).reduce((sum, c) => sum + (c.length > 1 ? 4 : c < "\x80" ? 1 : c < "\u0800" ? 2 : 3), 0);
}

/**
 * Whether text is a host name. Letters and symbols of any script count. A last label has letters only, and a name
 * with no dot may have a hyphen only as its second character.
 */
export function isHostname(text: string): boolean {
  const labels = text.split(".");
  if (utf8Length(text) > 255 || labels.some((label) => utf8Length(label) > 63)) return false;
  if (labels.length === 1) return /^[\d\p{L}\p{S}]-?[\d\p{L}\p{S}]*$/u.test(text);
  const last = labels.pop() ?? "";
  return /^\p{L}{2,}$/u.test(last) && labels.every((label) => /^(?!-)[\d\p{L}\p{S}-]*[\d\p{L}\p{S}]$/u.test(label));
}

/** Whether text could follow the method of an HTTP request: an absolute URI, an absolute path or "*". */
export function isURI(text: string): boolean {
  if (/[\0-\x1F\x7F]/.test(text)) return false;
  const [, scheme, rest = ""] = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)/i.exec(text) ?? [];
  if (!rest.startsWith("/")) return scheme !== undefined || text === "*";
  if (/%(?![\da-f]{2})/i.test(rest)) return false;
  const authority = /^\/\/([^/]*)/.exec(rest)?.[1];
  if (scheme === undefined || authority === undefined) return true;
  const hostStart = authority.lastIndexOf("@") + 1;
  return /^[\w.:~!$&'()*+,;=%@-]*$/.test(authority.slice(0, hostStart)) && isHostAndPort(authority.slice(hostStart), scheme);
}

/** The ASCII characters that a host may not hold. */
const notInHost = /[\0-\x1F\x7F #/?@\\^`{|}]/;

function isHostAndPort(text: string, scheme: string): boolean {
  if (notInHost.test(text) || text.includes("[", 1)) return false;
  if (text.startsWith("[")) {
    const [, address = "", zone] = /^\[([^%]*)(?:%25([^]+))?\](?::\d*)?$/.exec(text) ?? [];
    return isIPv6(address) && (zone?.match(/%../g) ?? []).every(isZoneEscape);
  }
  // Other schemes may list several hosts, each with its port.
  const portStart = /^https?$/i.test(scheme) ? text.indexOf(":") : text.lastIndexOf(":");
  return (portStart < 0 || /^:\d*$/.test(text.slice(portStart))) && !/%(?!25)[0-7]/.test(text);
}

function isZoneEscape(escape: string): boolean {
  const character = String.fromCharCode(parseInt(escape.slice(1), 16));
  return character === " " || (character < "\x80" && !notInHost.test(character));
}
