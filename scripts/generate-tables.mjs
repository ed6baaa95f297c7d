// `npm run build:tables`: computes the two large tables of constants from their definitions.
import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { WASM_FOLDER } from "./wasm-sources.mjs";

/**
 * The first `count` 32-bit words of π's fraction, by Machin's formula.
 * @param {number} count
 * @returns {number[]}
 */
function wordsOfPi(count) {
  const spareBits = 64n;
  const one = 1n << (32n * BigInt(count) + spareBits);
  const arctanOfInverse = (/** @type {bigint} */ x) => {
    let sum = 0n;
    for (let power = one / x, n = 1n; power !== 0n; power /= -x * x, n += 2n) sum += power / n;
    return sum;
  };
  const pi = (16n * arctanOfInverse(5n) - 4n * arctanOfInverse(239n)) >> spareBits;
  return Array.from({ length: count }, (_, index) =>
    Number(BigInt.asUintN(32, pi >> BigInt(32 * (count - 1 - index)))),
  );
}

/**
 * MARS's S-box: SHA-1 of a counter and three constants, with nine weak entries tripled.
 * @returns {number[]}
 */
function marsSBox() {
  const tripled = [17, 67, 76, 131, 147, 210, 297, 351, 420];
  return Array.from({ length: 512 }, (_, index) => {
    const seed = Buffer.alloc(16);
    [index - (index % 5), 0xb7e15162, 0x243f6a88, 0x02917d59].forEach((word, place) =>
      seed.writeUInt32LE(word, 4 * place),
    );
    const word = createHash("sha1")
      .update(seed)
      .digest()
      .readUInt32LE(4 * (index % 5));
    return tripled.includes(index) ? (3 * word) >>> 0 : word;
  });
}

/**
 * @param {string} file
 * @param {string} name
 * @param {number[]} words
 */
function writeTable(file, name, words) {
  const hex = words.map((word) => `0x${word.toString(16).padStart(8, "0")},`);
  const lines = hex.flatMap((_, index) =>
    index % 8 ? [] : `    ${hex.slice(index, index + 8).join(" ")}`,
  );
  const text = [
    "/* Written by scripts/generate-tables.mjs. */",
    "#include <stdint.h>\n",
    "/* clang-format off */",
    `const uint32_t ${name}[${words.length}] = {`,
    ...lines,
    "};\n",
  ];
  writeFileSync(join(WASM_FOLDER, "ciphers", file), text.join("\n"));
}

writeTable("blowfish_table.c", "BLOWFISH_PI", wordsOfPi(18 + 4 * 256));
writeTable("mars_table.c", "MARS_S", marsSBox());
