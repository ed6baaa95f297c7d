// What follows by arithmetic from a measured rate.

/** How many bytes could have been encrypted in the time of one key set-up. */
export function setUpInBytes(setUpsPerSecond: number, bytesPerSecond: number): number {
  return bytesPerSecond / setUpsPerSecond;
}

/** The share of a message's time that goes on its key. */
export function setUpShare(setUpBytes: number, messageBytes: number): number {
  return setUpBytes / (setUpBytes + messageBytes);
}

export const SEARCHED_BITS = [40, 56, 112, 128] as const;

/** On average the key turns up halfway through. */
export function searchSeconds(bits: number, keysPerSecond: number): number {
  return 2 ** (bits - 1) / keysPerSecond;
}

export const YEAR = 365.25 * 86_400;
const UNITS = [
  ["years", YEAR],
  ["days", 86_400],
  ["hours", 3600],
  ["minutes", 60],
] as const;

const superscript = (value: number) =>
  String(value).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");

/** To `digits` significant digits: "4,300", "0.25", "1.2 × 10¹⁹". */
export function roughly(value: number, digits = 3): string {
  if (value >= 1e7 || (value > 0 && value < 1e-3)) {
    const [mantissa, exponent] = value.toExponential(1).split("e");
    return `${mantissa} × 10${superscript(Number(exponent))}`;
  }
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

export function describeDuration(seconds: number): string {
  const [unit, length] = UNITS.find(([, each]) => seconds >= 2 * each) ?? ["seconds", 1];
  const count = roughly(seconds / length, 2);
  return `${count} ${count === "1" ? "second" : unit}`;
}

export function describeBytes(bytes: number): string {
  if (bytes >= 2 ** 20) return `${roughly(bytes / 2 ** 20)} MiB`;
  return bytes >= 1024 ? `${roughly(bytes / 1024)} KiB` : `${roughly(bytes)} bytes`;
}
