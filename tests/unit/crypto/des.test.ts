import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  desKeyNotes,
  desLoadHalves,
  desPackedKeys,
  desSpTables,
  desStoreHalves,
} from "../../../web/engine/crypto/des";
import { recordOf } from "../../../web/engine/crypto/trace";
import { binaryOf, hexOf, numberOf } from "../../../web/engine/crypto/values";
import { fromHex, toHex } from "../../../web/engine/formats/bytes";
import { range } from "../../../web/engine/lists";
import { bulk, traced } from "./cores";

// The worked example of J. Orlin Grabbe, "The DES Algorithm Illustrated".
const key = fromHex("133457799bbcdff1");
const block = fromHex("0123456789abcdef");
const textbook = traced.traceBlock({ cipher: "des", key, block });
const software = traced.traceBlock({ cipher: "des", key, block, form: "software" });
const rotl = (word: number, n: number) => ((word << n) | (word >>> (32 - n))) >>> 0;

describe("the textbook trace", () => {
  test.each([
    ["C0", 0, "1111000011001100101010101111"],
    ["D0", 0, "0101010101100110011110001111"],
    ["C3", 3, "0000110011001010101011111111"],
    ["K1", 1, "000110110000001011101111111111000111000001110010"],
    ["K16", 16, "110010110011110110001011000011100001011111110101"],
    ["L0", 0, "11001100000000001100110011111111"],
    ["R0", 0, "11110000101010101111000010101010"],
    ["E", 1, "011110100001010101010101011110100001010101010101"],
    ["X", 1, "011000010001011110111010100001100110010100100111"],
    ["S", 1, "01011100100000101011010110010111"],
    ["f", 1, "00100011010010101010100110111011"],
    ["R1", 1, "11101111010010100110010101000100"],
    ["L16", 16, "01000011010000100011001000110100"],
    ["R16", 16, "00001010010011001101100110010101"],
  ])("shows the published %s of round %i", (name, round, bits) => {
    expect(binaryOf(recordOf(textbook.cipher, name, round))).toBe(bits);
  });

  test("ends in the published ciphertext, and decrypts with the round keys reversed", () => {
    expect(toHex(textbook.output)).toBe("85e813540f0ab405");
    const back = traced.traceBlock({
      cipher: "des",
      key,
      block: textbook.output,
      direction: "decrypt",
    });
    expect(back.output).toEqual(block);
    expect(recordOf(back.cipher, "K", 1).formula).toBe("K = copy(K16)");
  });
});

describe("the software form", () => {
  test("holds the textbook's halves rotated by one, and reads the same S-box inputs", () => {
    for (const round of range(16, 1)) {
      const of = (trace, name) => numberOf(recordOf(trace.cipher, name, round));
      expect(of(software, "l")).toBe(rotl(of(textbook, `L${round}`), 1));
      expect(of(software, "r")).toBe(rotl(of(textbook, `R${round}`), 1));
      for (const box of range(8, 1)) expect(of(software, `i${box}`)).toBe(of(textbook, `B${box}`));
    }
    expect(software.output).toEqual(textbook.output);
  });

  test("gives a C6x loop the keys, tables and halves that make DES, in both directions", () => {
    const tables = desSpTables(bulk);
    const eightBytes = fc.uint8Array({ minLength: 8, maxLength: 8 });
    const direction = fc.constantFrom("encrypt", "decrypt");
    const property = fc.property(eightBytes, eightBytes, direction, (key, block, direction) => {
      const keys = desPackedKeys(bulk, key, direction);
      let [l, r] = desLoadHalves(bulk, block);
      for (const round of range(16)) {
        const words = [rotl(r ^ keys[2 * round + 1], 28), r ^ keys[2 * round]];
        const entry = (box) => tables[64 * box + ((words[box % 2] >>> (24 - 8 * (box >> 1))) & 63)];
        [l, r] = [r, range(8).reduce((sum, box) => sum ^ entry(box), l)];
      }
      const expected = bulk.cryptBlock({ cipher: "des", key, block, direction, form: "textbook" });
      expect(desStoreHalves(bulk, l, r)).toEqual(expected);
    });
    fc.assert(property, { seed: 1 });
  });
});

test("each pass of 3DES reads the schedule of its own key", () => {
  const parts = ["0123456789abcdef", "23456789abcdef01", "456789abcdef0123"];
  const request = { cipher: "3des", key: fromHex(parts.join("")), block };
  const passes = (direction) =>
    traced
      .traceBlock({ ...request, direction })
      .cipher.children.map((pass) => `${pass.name} ${hexOf(recordOf(pass, "key"))}`);
  const [first, second, third] = parts;
  expect(passes("encrypt")).toEqual([
    `des.encrypt ${first}`,
    `des.decrypt ${second}`,
    `des.encrypt ${third}`,
  ]);
  expect(passes("decrypt")).toEqual([
    `des.decrypt ${third}`,
    `des.encrypt ${second}`,
    `des.decrypt ${first}`,
  ]);
});

test.each([
  ["133457799bbcdff1", []],
  ["123457799bbcdff1", ["parity"]],
  ["0101010101010101", ["weak"]],
  ["e0e0e0e0f1f1f1f1", ["weak"]],
  ["0000000000000000", ["weak", "parity"]],
  ["01fe01fe01fe01fe", ["semi-weak"]],
  ["1fe01fe00ef10ef1", ["semi-weak"]],
  ["fee0fee0fef1fef1", ["semi-weak"]],
  ["133457799bbcdff1123457799bbcdff1", ["single-des", "parity"]],
  ["0123456789abcdef133457799bbcdff1133457799bbcdff1", ["single-des"]],
  ["0123456789abcdef133457799bbcdff10123456789abcdef", []],
])("the key %s gets the notes %j", (hex, kinds) => {
  expect(desKeyNotes(traced, fromHex(hex)).map((note) => note.kind)).toEqual(kinds);
});
