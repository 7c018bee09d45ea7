// Dates and durations, as the Kubernetes API server reads them.

/** Whether text is a day of the calendar, such as "2024-02-29". */
export function isDate(text: string): boolean {
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? Date.parse(text) : NaN;
  // A day past the end of its month may parse, as a day of the next.
  return !Number.isNaN(time) && new Date(time).toISOString().startsWith(text);
}

/**
 * Whether text is a time with a zone, such as "2024-02-29T12:00:00Z". The server takes any character before the
 * fraction and any digits as the zone, and reads no further than a second "T".
 */
export function isDateTime(text: string): boolean {
  const time = /^t([01]\d|2[0-3]):[0-5]\d:[0-5]\d([^\nt]\d+)?(z|[+-]\d\d:\d\d)(t|$)/iu;
  return isDate(text.slice(0, 10)) && time.test(text.slice(10));
}

/** Whether text is a duration in Go's form, such as "1h30m", or has one in words anywhere, such as "3 weeks". */
export function isDuration(text: string): boolean {
  return parseDuration(text) !== undefined;
}

/** The nanoseconds in text that passes {@link isDuration}, or else undefined. */
export function parseDuration(text: string): bigint | undefined {
  return parseGoDuration(text) ?? parseWordedDuration(text);
}

const units: readonly (readonly [name: RegExp, nanoseconds: number])[] = [
  [/^(ns$|nano)/, 1],
  [/^([u\u00B5\u03BC]s$|micro)/, 1e3],
  [/^(ms$|milli)/, 1e6],
  [/^(s$|sec)/, 1e9],
  [/^(m$|min)/, 60e9],
  [/^(hr?$|hour)/, 3600e9],
  [/^(d$|day)/, 86400e9],
  [/^(wk?$|week)/, 604800e9],
];

function nanosecondsIn(unit: string): number {
  return units.find(([name]) => name.test(unit))?.[1] ?? 0;
}

function fitsInt64(value: bigint): boolean {
  return BigInt.asIntN(64, value) === value;
}

/** The nanoseconds in text of Go's form alone, or else undefined. */
export function parseGoDuration(text: string): bigint | undefined {
  const terms = text.replace(/^[+-]/, "");
  if (terms === "0") return BigInt(0);
  const term = /(?=\.?\d)(\d*)(?:\.(\d*))?([nu\u00B5\u03BCm]?s|m|h)/y;
  let total = BigInt(0);
  do {
    const found = term.exec(terms);
    if (!found) return undefined;
    const [, whole = "", fraction = "", unit = ""] = found;
    total += BigInt(whole) * BigInt(nanosecondsIn(unit)) + fractionOf(nanosecondsIn(unit), fraction);
  } while (term.lastIndex < terms.length);
  const signed = text.startsWith("-") ? -total : total;
  return fitsInt64(signed) ? signed : undefined;
}

/** Go keeps the digits that fit 63 bits, and scales them in floating point. */
function fractionOf(unit: number, digits: string): bigint {
  let kept = "";
  for (const digit of digits) {
    if (!fitsInt64(BigInt(kept + digit))) break;
    kept += digit;
  }
  return BigInt(Math.trunc(Number(kept) * (unit / Number(`1e${kept.length}`))));
}

/** Adds up each whole number that a known unit follows, and passes over the rest, signs and points too. */
function parseWordedDuration(text: string): bigint | undefined {
  let total: bigint | undefined;
  for (const [, count = "", unit = ""] of text.matchAll(/(\d+)[\t\n\f\r ]*([A-Za-z\u00B5]*)/g)) {
    if (unit !== "" && !fitsInt64(BigInt(count))) return undefined;
    const size = nanosecondsIn(unit.toLowerCase());
    if (size > 0) total = BigInt.asIntN(64, (total ?? BigInt(0)) + BigInt(count) * BigInt(size));
  }
  return total;
}
