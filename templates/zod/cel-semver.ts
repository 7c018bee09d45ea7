// Kubernetes' semantic version functions for CEL.

import { compare, Opaque } from "./cel-compare.js";
import { fail } from "./cel-logic.js";

/** A semantic version, without its build metadata, which counts for nothing. */
export class Semver extends Opaque {
  /** The major, minor and patch numbers, and then the identifiers of a pre-release. */
  private readonly parts: readonly string[];

  constructor(parts: readonly string[]) {
    super();
    this.parts = parts;
  }

  override get type(): string {
    return "kubernetes.Semver";
  }

  override get identity(): string {
    return this.parts.join(".");
  }

  major(): number {
    return this.number(0);
  }

  minor(): number {
    return this.number(1);
  }

  patch(): number {
    return this.number(2);
  }

  compareTo(other: Semver): number {
    for (const [index, part] of this.parts.entries()) {
      const order = compareParts(part, other.parts[index] ?? part);
      if (order !== 0) return order;
    }
    // More identifiers come later, but a release comes after all its pre-releases.
    const length = (version: Semver): number => (version.parts.length === 3 ? Infinity : version.parts.length);
    return compare(length(this), length(other));
  }

  isGreaterThan(other: Semver): boolean {
    return this.compareTo(other) > 0;
  }

  isLessThan(other: Semver): boolean {
    return this.compareTo(other) < 0;
  }

  private number(index: number): number {
    return Number(BigInt.asIntN(64, BigInt(this.parts[index] ?? 0)));
  }
}

function isNumeric(part: string): boolean {
  return /^\d+$/.test(part);
}

function compareParts(a: string, b: string): number {
  if (isNumeric(a) !== isNumeric(b)) return isNumeric(a) ? -1 : 1;
  return Math.sign(isNumeric(a) ? compare(BigInt(a), BigInt(b)) : compare(a, b));
}

/** Drops a "v" and leading zeros, and fills in a missing minor or patch number. */
function normalized(text: string): string {
  const [major = "", minor = "0", ...rest] = text.replace(/^v/, "").split(".");
  const parts = [major, minor, rest.length > 0 ? rest.join(".") : "0"];
  return parts.map((part) => (part.length > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part)).join(".");
}

function parse(text: string, normalize: boolean): Semver | undefined {
  const layout = /^(\d+\.\d+\.\d+)(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$/;
  const [, release = "", preRelease, build] = layout.exec(normalize ? normalized(text) : text) ?? [];
  const parts = [...release.split("."), ...(preRelease?.split(".") ?? [])];
  const isValid = (part: string): boolean => (isNumeric(part) ? String(BigInt.asUintN(64, BigInt(part))) === part : part !== "");
  return parts.every(isValid) && !build?.split(".").includes("") ? new Semver(parts) : undefined;
}

/** Whether text is a semantic version, or can be made one. */
export function isSemver(text: string, normalize = false): boolean {
  return parse(text, normalize) !== undefined;
}

/** Converts text to a semantic version. */
export function semver(text: string, normalize = false): Semver {
  return parse(text, normalize) ?? fail(`${JSON.stringify(text)} is not a semantic version`);
}
