// The formats that the Kubernetes API server enforces, read as it reads them, which is not always as their RFCs do.

export { isEmail } from "./formats-email.js";
export { isCIDR, isHostname, isIPv4, isIPv6, isMAC, isURI } from "./formats-network.js";
export { isDate, isDateTime, isDuration, parseDuration } from "./formats-time.js";
export * from "./formats-text.js";
