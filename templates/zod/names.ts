// Kubernetes' rules for names, keys and label values.

export interface Rule {
  /** All must match. */
  readonly patterns: readonly RegExp[];
  /** Zero where the patterns set the limit, or there is none. */
  readonly maxLength: number;
  /** Completes the sentence "must be …". */
  readonly words: string;
}

export const subdomain: Rule = {
  patterns: [/^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*$/],
  maxLength: 253,
  words: "lower-case letters, digits, '-' and '.', with a letter or digit at each end and around each '.'",
};

export const label: Rule = {
  patterns: [/^[a-z0-9](?:[-a-z0-9]*[a-z0-9])?$/],
  maxLength: 63,
  words: "lower-case letters, digits and '-', with a letter or digit at each end",
};

export const pathSegment: Rule = {
  patterns: [/^(?:[^\/%.][^\/%]*|\.[^\/%.][^\/%]*|\.\.[^\/%]+)?$/],
  maxLength: 0,
  words: "free of '/' and '%', and neither '.' nor '..'",
};

export const labelKey: Rule = {
  patterns: [/^(?:[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*\/)?[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/, /^(?:[^\/]{1,253}\/)?[^\/]*$/],
  maxLength: 0,
  words: "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, after an optional lower-case prefix such as example.com/",
};

export const labelValue: Rule = {
  patterns: [/^(?:[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?)?$/],
  maxLength: 63,
  words: "empty, or letters, digits, '-', '_' and '.' with a letter or digit at each end",
};

export const annotationKey: Rule = {
  patterns: [/^(?:[A-Za-z0-9](?:[-A-Za-z0-9]*[A-Za-z0-9])?(?:\.[A-Za-z0-9](?:[-A-Za-z0-9]*[A-Za-z0-9])?)*\/)?[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?$/, /^(?:[^\/]{1,253}\/)?[^\/]*$/],
  maxLength: 0,
  words: "up to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end, after an optional prefix such as example.com/",
};

export const maxAnnotationBytes = 262144;
