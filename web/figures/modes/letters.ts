export const isPrintable = (byte: number): boolean => byte >= 0x20 && byte < 0x7f;

/** A byte as an ASCII character, or a dot. */
export const letterOf = (byte: number): string =>
  isPrintable(byte) ? String.fromCharCode(byte) : "·";

export const lettersOf = (bytes: Uint8Array): string => [...bytes].map(letterOf).join("");
