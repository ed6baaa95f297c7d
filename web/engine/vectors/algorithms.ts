/** The many spellings of a cipher and a mode: "AeS-128-cbC", "CTR-BE(Serpent)", "DES/CBC/PKCS7". */
import type { Core } from "../crypto/core";
import type { Padding } from "../crypto/crypt";
import { cipherTitle } from "../crypto/titles";
import { excerpt } from "../formats/text-file";
import { type Algorithm, Skip } from "./vector";

/** Each cipher's other names. Where one name begins another, the longer comes first. */
export const CIPHER_SPELLINGS: readonly (readonly [string, string])[] = [
  ["3des", "3des|des3|tdes|tdea|triple[ _-]?des|des[_-]?ede[23]?"],
  ["des", "des"],
  ["aes", "aes|rijndael"],
  ["twofish", "twofish"],
  ["serpent", "serpent"],
  ["rc6", "rc6"],
  ["mars", "mars"],
  ["blowfish", "blowfish|bf"],
  ["idea", "idea"],
  ["rc4", "rc4|arc4|arcfour"],
];

const CIPHER_PATTERNS = CIPHER_SPELLINGS.map(
  ([name, spellings]) =>
    [name, new RegExp(`^(?:${spellings})(?:[_-]?(\\d+))?(?![a-z\\d+])`)] as const,
);

const PADDING_NAMES = new Map<string, Padding>([
  ["nopadding", "none"],
  ["pkcs7", "pkcs7"],
  ["pkcs5padding", "pkcs7"],
  ["oneandzeros", "iso7816"],
  ["x9.23", "x923"],
]);

/** RC4 without the first 256 bytes of its keystream. */
const MARK_4: Algorithm = { cipher: "rc4", mode: "stream", offset: 256 };

export function notHere(name: string): Skip {
  return new Skip(`Cipherscope does not have ${excerpt(name)}.`);
}

/** Our name for a mode, such as "cfb" for DES's "CFB64". Undefined if we do not have it. */
export function modeCalled(core: Core, written: string, blockSize?: number): string | undefined {
  const name = written.toLowerCase().replace(/[\s_()-]/g, "");
  const fullWidth = blockSize ? String(8 * blockSize) : "64|128";
  if (new RegExp(`^[co]fb(${fullWidth})$`).test(name)) return name.slice(0, 3);
  if (name === "ocb") return "ocb3";
  if (name === "ctrbe" || name === "counter") return "ctr";
  return core.modes.find((mode) => mode.name.replace("-", "") === name)?.name;
}

/** A name with every part understood. Its mode is "" if it gives none, and the cipher needs one. */
function parse(core: Core, written: string): Algorithm | undefined {
  let name = written.toLowerCase().replace(/\s+/g, "");
  if (name === "mark-4") return MARK_4;
  // Botan wraps a cipher in its mode: CTR-BE(AES-128,4) is AES-128/CTR-BE(4).
  const [, outer, inner, argument] = /^([a-z-]+)\(([a-z][^,]*)(?:,(\d+))?\)$/.exec(name) ?? [];
  if (outer) name = `${inner}/${outer}${argument ? `(${argument})` : ""}`;

  const [cipher, pattern] = CIPHER_PATTERNS.find(([, each]) => each.test(name)) ?? [];
  if (!cipher || !pattern) return undefined;
  const size = pattern.exec(name)?.[1];
  const keyBits = cipher === "aes" && size ? Number(size) : undefined;
  const rest = /^[/_-]?([a-z\d-]*)(?:\((\d+)\))?(?:\/(.+))?$/.exec(name.replace(pattern, ""));
  if (!rest) return undefined;
  const [, modeName = "", digits, paddingName] = rest;
  const number = digits ? Number(digits) : undefined;

  const { isStream, blockSize } = core.cipher(cipher);
  if (isStream) return modeName ? undefined : { cipher, mode: "stream", offset: number };
  if (!modeName) return digits ? undefined : { cipher, mode: "", keyBits };
  const mode = modeCalled(core, modeName + (modeName === "cfb" ? (digits ?? "") : ""), blockSize);
  const padding = PADDING_NAMES.get(paddingName ?? "nopadding");
  if (!mode || !padding) return undefined;
  return {
    cipher,
    mode,
    keyBits,
    padding,
    tagSize: mode.startsWith("ocb") ? number : undefined,
    counterSize: mode === "ctr" ? number : undefined,
  };
}

const MOST_NAME_LENGTH = 80;

/** Reads names, remembering the last, since a file repeats one thousands of times. */
export function algorithmReader(core: Core): (name: string, usualMode?: string) => Algorithm {
  let last: { name: string; algorithm: Algorithm | undefined } | undefined;
  return (name, usualMode = "ecb") => {
    if (last?.name !== name) {
      last = { name, algorithm: name.length > MOST_NAME_LENGTH ? undefined : parse(core, name) };
    }
    if (!last.algorithm) throw notHere(name);
    return last.algorithm.mode ? last.algorithm : { ...last.algorithm, mode: usualMode };
  };
}

/** "AES-128 CBC". */
export function algorithmTitle({ cipher, mode }: Algorithm, keySize: number): string {
  const size = cipher === "des" || cipher === "idea" ? "" : `-${8 * keySize}`;
  return `${cipherTitle(cipher)}${size}${mode === "stream" ? "" : ` ${mode.toUpperCase()}`}`;
}
