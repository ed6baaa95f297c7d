/** The key and block that the scoreboard's runs use, and that the lab opens with. */

import { fromHex } from "../../formats/bytes";
import type { Secrets } from "./jobs";
import type { BlockCipher } from "./programs";

export function exampleHex(cipher: BlockCipher): { key: string; block: string } {
  if (cipher === "des") return { key: "133457799bbcdff1", block: "0123456789abcdef" };
  if (cipher === "3des")
    return { key: "0123456789abcdef23456789abcdef01456789abcdef0123", block: "0123456789abcdef" };
  return { key: "000102030405060708090a0b0c0d0e0f", block: "00112233445566778899aabbccddeeff" };
}

export function exampleSecrets(cipher: BlockCipher): Secrets {
  const { key, block } = exampleHex(cipher);
  return { key: fromHex(key), block: fromHex(block) };
}
