import type { CipherInfo } from "../../engine/crypto/catalogue";
import { toHex } from "../../engine/formats/bytes";
import { range } from "../../engine/lists";
import type { Example } from "../../ui/fields/Examples";
import { textToHex } from "./inputs";
import { VIEW_DEFAULTS } from "./views";

/** The key and IV that each cipher starts with. AES's are those of SP 800-38A, appendix F. */
export const STARTING_VALUES = {
  des: { key: "133457799bbcdff1", iv: "1234567890abcdef" },
  "3des": { key: "0123456789abcdef23456789abcdef01456789abcdef0123", iv: "1234567890abcdef" },
  aes: { key: "2b7e151628aed2a6abf7158809cf4f3c", iv: "000102030405060708090a0b0c0d0e0f" },
};

const USUAL_KEY_SIZE = 16;

/** Any other cipher starts with bytes that count up. */
export function startingValuesOf(cipher: CipherInfo): { key: string; iv: string } {
  const { name, keySizes, blockSize } = cipher;
  const counting = (size = 0): string => toHex(Uint8Array.from(range(size)));
  const keySize = keySizes.find((size) => size >= USUAL_KEY_SIZE) ?? keySizes.at(-1);
  const [, known] = Object.entries(STARTING_VALUES).find(([each]) => each === name) ?? [];
  return known ?? { key: counting(keySize), iv: counting(blockSize) };
}

/** It repeats after 16 bytes, so it has equal blocks under every cipher. */
export const MESSAGE = textToHex("PAY BOB $100.00 PAY BOB $100.00 END");

const CLEARED = Object.fromEntries(
  ["cipher", "key", "keyAs", "iv", "ivAs", "messageAs", "padding", "direction"].map((name) => [
    name,
    undefined,
  ]),
);

function example(title: string, message: string, params = {}): Example {
  return { title, params: { ...CLEARED, ...VIEW_DEFAULTS, message, ...params } };
}

export const EXAMPLES: readonly Example[] = [
  example("A payment made twice", MESSAGE),
  example("The same under AES: no better", MESSAGE, { cipher: "aes" }),
  example("Three ways to make a pad", MESSAGE, { modes: "cbc,cfb,ofb,ctr" }),
  example("A block, a byte or a bit at a time", MESSAGE, { modes: "cfb,cfb8,cfb1" }),
  example("Modes with a tag", MESSAGE, { cipher: "aes", modes: "cbc,cbc-mac,ocb1,ocb3" }),
  example("One letter over and over", textToHex("A".repeat(36))),
  example("A repeat that is out of step", textToHex("PAY BOB $100.00, PAY BOB $100.00 END")),
  example("Whole blocks still get padding", textToHex("Sixteen letters."), { step: 1 }),
  example("“Now is the time”, from FIPS 81", textToHex("Now is the time for all "), {
    key: "0123456789abcdef",
  }),
  example(
    "AES, from SP 800-38A",
    "6bc1bee22e409f96e93d7e117393172aae2d8a571e03ac9c9eb76fac45af8e51",
    { cipher: "aes" },
  ),
];
