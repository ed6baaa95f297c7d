import { parseBytes, toHex } from "../../engine/formats/bytes";
import type { Example } from "../../ui/fields/Examples";
import type { ParamChange } from "../../ui/link/link";

const text = (characters: string): string => toHex(parseBytes(characters, "text"));

/** The key and IV are cut to the size that the chosen cipher and mode take. */
export const STARTING_VALUES = {
  key: "7c1e5a93d2b84f06a1c3e5079b2d4f68c8163da7549bf1e03b97d0a45e1c7f62",
  iv: "3f8a61c0de4729b5508c17e2a94b6d03",
  input: text("eight units busy"),
};

const CLEARED = Object.fromEntries(
  "cipher mode direction padding counterBytes counterOrder tagBytes key keyAs iv ivAs ad adAs input inputAs expected"
    .split(" ")
    .map((name) => [name, undefined]),
);

const example = (title: string, params: ParamChange): Example => ({
  title,
  params: { ...CLEARED, ...params },
});

/** Each `expected` is what another tool prints for what looks like the same input. */
export const EXAMPLES: readonly Example[] = [
  example("AES in CBC mode, with padding", {}),
  example("Another tool read my key as text", {
    mode: "ecb",
    padding: "none",
    key: "5d0c9e47b1a2f3688e7d4c1b0a9f2e35",
    expected: "95004f814978e17704fbe26147b45e62",
  }),
  example("An accent gives another result", {
    input: text("señal"),
    expected: "22a2ae849648fe030c19992e3963f41d",
  }),
  example("CTR agrees only at first", {
    mode: "ctr",
    iv: "a1b2c3d4e5f60718293a4b5cffffffff",
    input: text("carry into next word"),
    expected: "f0e8c43769c41b890de314e8386ebe968e4b9f87",
  }),
  example("CFB agrees for one byte", {
    mode: "cfb",
    input: text("shift register"),
    expected: "9f5e71cdee78c10bad50f8dba4a2",
  }),
  example("“Bad padding” when decrypting", {
    mode: "ecb",
    direction: "decrypt",
    input: "6ffdc2c9eb492b4f79df18c88a8fc1bd",
    inputAs: "hex",
  }),
  example("Encrypted with a passphrase", {
    direction: "decrypt",
    input: toHex(
      parseBytes("U2FsdGVkX19eEaDEk3vS+AGLrZKOWDkU9T+t1M1Ly1nUlDgOdHno3C0mCk2DrDpY", "base64"),
    ),
    inputAs: "base64",
  }),
];
