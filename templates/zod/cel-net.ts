// Kubernetes' IP address and CIDR functions for CEL.

import { Opaque } from "./cel-compare.js";
import { fail } from "./cel-logic.js";
import { isIP as isAddress } from "./formats-network.js";

/** An IP address, held as its 32 or 128 binary digits. */
export class IP extends Opaque {
  readonly bits: string;

  constructor(bits: string) {
    super();
    this.bits = bits;
  }

  override get type(): string {
    return "net.IP";
  }

  override get identity(): string {
    return this.bits;
  }

  family(): number {
    return this.bits.length === 32 ? 4 : 6;
  }

  isUnspecified(): boolean {
    return !this.bits.includes("1");
  }

  isLoopback(): boolean {
    return this.isIn("127.0.0.0/8", "::1/128");
  }

  isLinkLocalUnicast(): boolean {
    return this.isIn("169.254.0.0/16", "fe80::/10");
  }

  isLinkLocalMulticast(): boolean {
    return this.isIn("224.0.0.0/24") || (this.isIn("ff00::/8") && this.bits.startsWith("0010", 12));
  }

  isGlobalUnicast(): boolean {
    const isForMany = this.isIn("255.255.255.255/32", "224.0.0.0/4", "ff00::/8");
    return !(isForMany || this.isUnspecified() || this.isLoopback() || this.isLinkLocalUnicast());
  }

  /** The canonical form, in which "::" stands for the first of the longest runs of zeros. */
  override toString(): string {
    const numbers = (size: RegExp): number[] => Array.from(this.bits.match(size) ?? [], (digits) => parseInt(digits, 2));
    if (this.family() === 4) return numbers(/.{8}/g).join(".");
    const full = numbers(/.{16}/g).map((group) => group.toString(16)).join(":");
    const [longest] = Array.from(full.match(/\b0(:0)+\b/g) ?? []).sort((a, b) => b.length - a.length);
    return longest === undefined ? full : full.replace(new RegExp(`:?\\b${longest}\\b:?`), "::");
  }

  private isIn(...networks: string[]): boolean {
    return networks.some((network) => cidr(network).containsIP(this));
  }
}

/** An address with a prefix length. */
export class CIDR extends Opaque {
  private readonly address: IP;
  private readonly prefix: string;

  constructor(address: IP, length: number) {
    super();
    this.address = address;
    this.prefix = address.bits.slice(0, length);
  }

  override get type(): string {
    return "net.CIDR";
  }

  override get identity(): string {
    return this.toString();
  }

  ip(): IP {
    return this.address;
  }

  prefixLength(): number {
    return this.prefix.length;
  }

  masked(): CIDR {
    return new CIDR(new IP(this.prefix.padEnd(this.address.bits.length, "0")), this.prefix.length);
  }

  isMask(): boolean {
    return !this.address.bits.includes("1", this.prefix.length);
  }

  containsIP(other: IP | string): boolean {
    const address = typeof other === "string" ? ip(other) : other;
    return address.family() === this.address.family() && address.bits.startsWith(this.prefix);
  }

  containsCIDR(other: CIDR | string): boolean {
    const network = typeof other === "string" ? cidr(other) : other;
    return network.prefix.length >= this.prefix.length && this.containsIP(network.address);
  }

  override toString(): string {
    return `${this.address.toString()}/${this.prefix.length}`;
  }
}

function bitsOf(groups: string): string {
  const binary = (value: number, width: number): string => value.toString(2).padStart(width, "0");
  const dotted = (text: string): string => text.split(".").map((octet) => binary(Number(octet), 8)).join("");
  const parts = groups === "" ? [] : groups.split(":");
  return parts.map((part) => (part.includes(".") ? dotted(part) : binary(parseInt(part, 16), 16))).join("");
}

/** Kubernetes takes no zone, and no IPv4 address that is written as an IPv6 one. */
function parseIP(text: string): IP | undefined {
  if (!isAddress(text)) return undefined;
  const [head = "", tail] = text.split("::").map(bitsOf);
  const bits = tail === undefined ? head : head.padEnd(128 - tail.length, "0") + tail;
  return /^0{80}1{16}/.test(bits) ? undefined : new IP(bits);
}

function parseCIDR(text: string): CIDR | undefined {
  const [, written = "", length] = /^([^/]*)\/(0|[1-9]\d*)$/.exec(text) ?? [];
  const address = parseIP(written);
  return address && Number(length) <= address.bits.length ? new CIDR(address, Number(length)) : undefined;
}

/** Whether text is an IP address. */
export function isIP(text: string): boolean {
  return parseIP(text) !== undefined;
}

/** Converts text to an IP address. */
export function ip(text: string): IP {
  return parseIP(text) ?? fail(`IP Address ${JSON.stringify(text)} parse error during conversion from string`);
}

/** Whether an address is written in its canonical form. */
export function isCanonical(text: string): boolean {
  return ip(text).toString() === text;
}

/** Whether text is an address with a prefix length. */
export function isCIDR(text: string): boolean {
  return parseCIDR(text) !== undefined;
}

/** Converts text to an address with a prefix length. */
export function cidr(text: string): CIDR {
  return parseCIDR(text) ?? fail("network address parse error during conversion from string");
}
