/** Ciphers whose names are words. The others' are initials. */
const WORDS = ["twofish", "serpent", "blowfish"];

/** A cipher's name as prose writes it: "3DES", "Twofish". */
export function cipherTitle(name: string): string {
  return WORDS.includes(name) ? name.charAt(0).toUpperCase() + name.slice(1) : name.toUpperCase();
}
