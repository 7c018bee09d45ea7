// Kubernetes' URL functions for CEL. They read a URL as Go does, and tidy far less than JavaScript's URL.

import type { Dictionary } from "./cel-access.js";
import { bytes, hex, text as decode } from "./cel-bytes.js";
import { Opaque } from "./cel-compare.js";
import { fail } from "./cel-logic.js";
import { isURI } from "./formats-network.js";

/** The parts of a URL, as they were written. */
interface Parts {
  scheme?: string;
  user?: string;
  host?: string;
  path?: string;
  query?: string;
  fragment?: string;
}

/** A URL. One such as "mailto:a@example.com" has neither a host nor a path. */
export class URL extends Opaque {
  private readonly parts: Parts;

  constructor(parts: Parts) {
    super();
    this.parts = parts;
  }

  override get type(): string {
    return "kubernetes.URL";
  }

  override get identity(): string {
    const { user, host, path, query, fragment = "" } = this.parts;
    const authority = host === undefined ? null : [user && unescape(user), this.getHost()];
    return JSON.stringify([this.getScheme(), authority, this.getEscapedPath() || path, query, escape(fragment)]);
  }

  getScheme(): string {
    return this.parts.scheme?.toLowerCase() ?? "";
  }

  getHost(): string {
    return unescape(this.parts.host ?? "");
  }

  getHostname(): string {
    return this.getHost().replace(/:\d*$/, "").replace(/^\[(.*)\]$/, "$1");
  }

  getPort(): string {
    return /:(\d*)$/.exec(this.getHost())?.[1] ?? "";
  }

  getEscapedPath(): string {
    const { scheme, path = "" } = this.parts;
    return scheme === undefined || path.startsWith("/") ? escape(path) : "";
  }

  /** Go passes over a pair with a semicolon or a broken escape. */
  getQuery(): Dictionary<string[]> {
    const values = new Map<string, string[]>();
    for (const pair of this.parts.query?.split("&") ?? []) {
      if (pair === "" || pair.includes(";") || hasBrokenEscape(pair)) continue;
      const [key = "", ...value] = pair.replace(/\+/g, " ").split("=").map(unescape);
      values.set(key, [...(values.get(key) ?? []), value.join("=")]);
    }
    return Object.fromEntries(values);
  }
}

function hasBrokenEscape(text: string): boolean {
  return /%(?![\da-f]{2})/i.test(text);
}

function unescape(text: string): string {
  return text.replace(/%[0-7][\da-f]|(%[89a-f][\da-f])+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes.replace(/.../g, "\uFFFD");
    }
  });
}

/** Keeps a path that is already well escaped, and otherwise escapes the whole of it afresh. */
function escape(path: string): string {
  if (/^[\w.~!$&'()*+,;=:@[\]%/-]*$/.test(path)) return path;
  return path.replace(/%..|[^]/gu, (unit) => {
    const data = unit.startsWith("%") ? Uint8Array.of(parseInt(unit.slice(1), 16)) : bytes(unit);
    return /[\w.~$&+,/:;=@-]/.test(String.fromCharCode(...data)) ? decode(data) : hex(data).toUpperCase().replace(/../g, "%$&");
  });
}

/** Whether text is an absolute URL or an absolute path. */
export function isURL(text: string): boolean {
  return isURI(text);
}

/** Converts text to a URL. It must pass isURL, and then it is read again with any fragment and any leading "//host". */
export function url(text: string): URL {
  const layout =
    /^(?:(?<scheme>[a-z][a-z\d+.-]*):)?(?:(?!^\/\/\/)\/\/(?:(?<user>[^/?#]*)@)?(?<host>[^/?#]*))?(?<path>[^?#]*)(?:\?(?<query>[^#]*))?(?:#(?<fragment>[^]*))?$/i;
  const parts: Parts = layout.exec(text)?.groups ?? {};
  const absolute = (parts.scheme === undefined ? "any:" : "") + text.replace(/#[^]*/, "");
  if (!isURI(text) || !isURI(absolute) || hasBrokenEscape(parts.fragment ?? "")) {
    fail("URL parse error during conversion from string");
  }
  return new URL(parts);
}
