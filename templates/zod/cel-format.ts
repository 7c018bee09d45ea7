// Kubernetes' named formats for CEL. They find as many problems as the server does, and put them in fewer words.

import { bytes } from "./cel-bytes.js";
import { Opaque } from "./cel-compare.js";
import { isBase64, isDate, isDateTime, isURI, isUUID } from "./formats.js";

type Check = (text: string) => string[];

/** A named format. */
export class Format extends Opaque {
  private readonly name: string;
  private readonly check: Check;

  constructor(name: string, check: Check) {
    super();
    this.name = name;
    this.check = check;
  }

  override get type(): string {
    return "kubernetes.NamedFormat";
  }

  override get identity(): string {
    return this.name;
  }

  /** What is wrong with the text, if anything. */
  validate(text: string): string[] | undefined {
    const problems = this.check(text);
    return problems.length > 0 ? problems : undefined;
  }
}

function unless(holds: boolean, problem: string): string[] {
  return holds ? [] : [problem];
}

function atMost(length: number, text: string): string[] {
  return unless(bytes(text).length <= length, `must be no more than ${length} characters`);
}

function isLabel(text: string): boolean {
  return /^(?!-)[a-z\d-]*[a-z\d]$/.test(text);
}

function label(text: string): string[] {
  const problem = "must be an RFC 1123 label: a-z, 0-9 and '-', with no '-' at either end";
  return [...atMost(63, text), ...unless(isLabel(text), problem)];
}

function subdomain(text: string): string[] {
  const problem = "must be an RFC 1123 subdomain: labels of a-z, 0-9 and '-', joined by '.', with no '-' at either end of one";
  return [...atMost(253, text), ...unless(text.split(".").every(isLabel), problem)];
}

function letterLabel(text: string): string[] {
  const problem = "must be an RFC 1035 label: a-z, 0-9 and '-', with a letter first and no '-' last";
  return [...atMost(63, text), ...unless(isLabel(text) && /^[a-z]/.test(text), problem)];
}

function word(text: string): string[] {
  const problem = "must have only letters, digits, '-', '_' and '.', with a letter or digit at each end";
  return [...atMost(63, text), ...unless(/^(?![_.-])[\w.-]*[A-Za-z\d]$/.test(text), problem)];
}

function qualifiedName(text: string): string[] {
  const [name = "", prefix, ...more] = text.split("/").reverse();
  if (more.length > 0) return ["must have at most one '/'"];
  const ofPrefix = prefix === undefined ? [] : prefix === "" ? ["must be non-empty"] : subdomain(prefix);
  const ofName = [...unless(name !== "", "must be non-empty"), ...word(name)];
  return [...ofPrefix.map((problem) => `prefix part ${problem}`), ...ofName.map((problem) => `name part ${problem}`)];
}

/** A prefix may end in a hyphen. The server then checks it with one letter in place of its last two bytes. */
function completed(prefix: string): string {
  return prefix.replace(/[ -~]-$/, "a");
}

const checks = {
  dns1123Label: label,
  dns1123Subdomain: subdomain,
  dns1035Label: letterLabel,
  qualifiedName,
  dns1123LabelPrefix: (text) => label(completed(text)),
  dns1123SubdomainPrefix: (text) => subdomain(completed(text)),
  dns1035LabelPrefix: (text) => letterLabel(completed(text)),
  labelValue: (text) => (text === "" ? [] : word(text)),
  uri: (text) => unless(isURI(text), "invalid URI"),
  uuid: (text) => unless(isUUID(text), "does not match the UUID format"),
  byte: (text) => unless(isBase64(text), "invalid base64"),
  date: (text) => unless(isDate(text), "invalid date"),
  datetime: (text) => unless(isDateTime(text), "invalid datetime"),
} satisfies Record<string, Check>;

type Name = keyof typeof checks;

/** The format of a name that is known to exist. */
export function format(name: Name): Format {
  return new Format(name, checks[name]);
}

/** The format of a name, if there is one. */
export function named(name: string): Format | undefined {
  return Object.keys(checks).includes(name) ? format(name as Name) : undefined;
}
