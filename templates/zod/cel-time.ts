// CEL's timestamps and durations. A duration is a bigint of nanoseconds.

import { Opaque } from "./cel-compare.js";
import { fail } from "./cel-logic.js";
import { isDate, parseDuration, parseGoDuration } from "./formats-time.js";

const dayInMilliseconds = 86_400_000;

/** An instant, with the offset that it was written in. Its fields are those of UTC, or of the zone asked for. */
export class Timestamp extends Opaque {
  private readonly nanoseconds: bigint;
  private readonly offsetMinutes: number;

  constructor(nanoseconds: bigint, offsetMinutes: number) {
    super();
    this.nanoseconds = nanoseconds;
    this.offsetMinutes = offsetMinutes;
  }

  override get type(): string {
    return "google.protobuf.Timestamp";
  }

  override get identity(): bigint {
    return this.nanoseconds;
  }

  /** Lets < and > order timestamps. */
  override valueOf(): bigint {
    return this.nanoseconds;
  }

  /** The whole seconds since 1970. */
  unix(): number {
    return Number((this.nanoseconds - this.fraction()) / BigInt(1e9));
  }

  add(duration: bigint): Timestamp {
    return inRange(new Timestamp(this.nanoseconds + duration, this.offsetMinutes));
  }

  since(earlier: Timestamp): bigint {
    return subtract(this.nanoseconds, earlier.nanoseconds);
  }

  getFullYear(zone?: string): number {
    return this.clock(zone).getUTCFullYear();
  }

  getMonth(zone?: string): number {
    return this.clock(zone).getUTCMonth();
  }

  getDayOfYear(zone?: string): number {
    const clock = this.clock(zone);
    return (clock.getTime() - clock.setUTCMonth(0, 1)) / dayInMilliseconds;
  }

  getDayOfMonth(zone?: string): number {
    return this.getDate(zone) - 1;
  }

  getDate(zone?: string): number {
    return this.clock(zone).getUTCDate();
  }

  getDayOfWeek(zone?: string): number {
    return this.clock(zone).getUTCDay();
  }

  getHours(zone?: string): number {
    return this.clock(zone).getUTCHours();
  }

  getMinutes(zone?: string): number {
    return this.clock(zone).getUTCMinutes();
  }

  getSeconds(zone?: string): number {
    return this.clock(zone).getUTCSeconds();
  }

  getMilliseconds(zone?: string): number {
    return this.clock(zone).getUTCMilliseconds();
  }

  /** RFC 3339, with as many decimals as it takes. */
  override toString(): string {
    const local = new Date((this.unix() + this.offsetMinutes * 60) * 1000).toISOString().slice(0, -5);
    const decimals = `.${String(this.fraction()).padStart(9, "0")}`.replace(/\.?0*$/, "");
    const minutes = Math.abs(this.offsetMinutes);
    const offset = [Math.trunc(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");
    return local + decimals + (minutes === 0 ? "Z" : (this.offsetMinutes < 0 ? "-" : "+") + offset);
  }

  private fraction(): bigint {
    const second = BigInt(1e9);
    return ((this.nanoseconds % second) + second) % second;
  }

  /** A date whose UTC fields are what a clock in the zone shows. */
  private clock(zone = ""): Date {
    const instant = new Date(this.unix() * 1000 + Number(this.fraction() / BigInt(1e6)));
    return new Date(instant.getTime() + offsetSeconds(zone, instant) * 1000);
  }
}

/** How far a zone, named or written as "+01:00", is ahead of UTC. The server's own zone is taken to be UTC. */
function offsetSeconds(zone: string, instant: Date): number {
  if (zone === "" || zone === "UTC" || zone === "Local") return 0;
  const [, hours, minutes] = /^([+-]?\d+):([+-]?\d+)$/.exec(zone) ?? [];
  if (hours !== undefined) return Number(hours) * 3600 + (zone.startsWith("-") ? -60 : 60) * Number(minutes);
  // Intl takes more spellings than Go, which looks for a file of that name.
  const format = /^[A-Z]/.test(zone) ? zoneFormat(zone) : fail(`unknown time zone ${zone}`);
  const parts = format.formatToParts(instant);
  const part = (type: string): string => parts.find((found) => found.type === type)?.value ?? "";
  const days = (("SunMonTueWedThuFriSat".indexOf(part("weekday")) / 3 - instant.getUTCDay() + 8) % 7) - 1;
  const hoursAhead = days * 24 + Number(part("hour")) - instant.getUTCHours();
  return hoursAhead * 3600 + (Number(part("minute")) - instant.getUTCMinutes()) * 60 + Number(part("second")) - instant.getUTCSeconds();
}

function zoneFormat(timeZone: string): Intl.DateTimeFormat {
  const fields = { weekday: "short", hour: "numeric", minute: "numeric", second: "numeric" } as const;
  const format = new Intl.DateTimeFormat("en-US", { timeZone, hourCycle: "h23", ...fields });
  const known = format.resolvedOptions().timeZone;
  return known !== timeZone && known.toLowerCase() === timeZone.toLowerCase() ? fail(`unknown time zone ${timeZone}`) : format;
}

function inRange(time: Timestamp): Timestamp {
  const [startOfYear1, endOfYear9999] = [-62_135_596_800, 253_402_300_799];
  return time.unix() >= startOfYear1 && time.unix() <= endOfYear9999 ? time : fail("timestamp overflow");
}

/** Reads RFC 3339 as Go does, which takes an hour of one digit, a decimal comma, and offsets up to 24:60. */
function parse(text: string): Timestamp | undefined {
  const layout = /^(.{10})T([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;
  const [, day = "", hour, minute, second, decimals = "", sign, hoursAhead = 0, minutesAhead = 0] = layout.exec(text) ?? [];
  if (!isDate(day)) return undefined;
  const offset = (sign === "-" ? -1 : 1) * (Number(hoursAhead) * 60 + Number(minutesAhead));
  const seconds = Date.parse(day) / 1000 + Number(hour) * 3600 + (Number(minute) - offset) * 60 + Number(second);
  return new Timestamp(BigInt(seconds) * BigInt(1e9) + BigInt(decimals.padEnd(9, "0").slice(0, 9)), offset);
}

/** Converts RFC 3339 text, or seconds since 1970. */
export function timestamp(value: string | number): Timestamp {
  const time = typeof value === "string" ? parse(value) : new Timestamp(BigInt(value) * BigInt(1e9), 0);
  return inRange(time ?? fail("type conversion error from 'string' to 'google.protobuf.Timestamp'"));
}

/** Reads a string of the date-time format. Some that the format allows, such as a lower-case "t", cannot be read. */
export function dateTime(text: string): Timestamp {
  return parse(text) ?? fail(`Invalid date-time formatted string ${text}`);
}

/** Reads a string of the date format. */
export function date(text: string): Timestamp {
  return parse(`${text}T00:00:00Z`) ?? fail(`Invalid date formatted string ${text}`);
}

/** Converts text such as "1h30m". */
export function duration(text: string): bigint {
  return parseGoDuration(text) ?? fail("type conversion error from 'string' to 'google.protobuf.Duration'");
}

/** Reads a string of the duration format, which also has days and weeks. */
export function formattedDuration(text: string): bigint {
  return parseDuration(text) ?? fail(`Invalid duration ${text}`);
}

/** Adds durations. */
export function add(a: bigint, b: bigint): bigint {
  return BigInt.asIntN(64, a + b) === a + b ? a + b : fail("integer overflow");
}

/** Subtracts durations. */
export function subtract(a: bigint, b: bigint): bigint {
  return add(a, -b);
}

/** Go divides in floating point, but only what is left after the whole units. */
function measure(duration: bigint, unit: number): number {
  return Number(duration / BigInt(unit)) + Number(duration % BigInt(unit)) / unit;
}

/** The whole hours in a duration. */
export function getHours(duration: bigint): number {
  return Math.trunc(measure(duration, 3600e9));
}

/** The whole minutes in a duration. */
export function getMinutes(duration: bigint): number {
  return Math.trunc(measure(duration, 60e9));
}

/** The whole seconds in a duration. */
export function getSeconds(duration: bigint): number {
  return Math.trunc(measure(duration, 1e9));
}

/** The whole milliseconds in a duration. */
export function getMilliseconds(duration: bigint): number {
  return Number(duration / BigInt(1e6));
}

/** Writes a duration in seconds, such as "1.5s". */
export function durationText(duration: bigint): string {
  const seconds = measure(duration, 1e9);
  return `${Math.abs(seconds) < 1e-6 ? seconds.toFixed(9).replace(/\.?0*$/, "") : seconds}s`;
}
