import { describe, expect, test } from "vitest";
import {
  traceMixedByte,
  traceProduct,
  traceSBox,
  traceTableEntry,
} from "../../../web/engine/crypto/aes";
import { recordOf } from "../../../web/engine/crypto/trace";
import { hexOf, numberOf } from "../../../web/engine/crypto/values";
import { fromHex, toHex } from "../../../web/engine/formats/bytes";
import { range } from "../../../web/engine/lists";
import { traced } from "./cores";

const outputOf = (call) => numberOf(recordOf(call, "output"));

describe("FIPS 197, appendices A.1 and B", () => {
  const { cipher, output } = traced.traceBlock({
    cipher: "aes",
    key: fromHex("2b7e151628aed2a6abf7158809cf4f3c"),
    block: fromHex("3243f6a8885a308d313198a2e0370734"),
  });

  test.each([
    ["rot4", 1, "cf4f3c09"],
    ["sub4", 1, "8a84eb01"],
    ["rcon4", 1, "01000000"],
    ["temp4", 1, "8b84eb01"],
    ["w4", 1, "a0fafe17"],
    ["rcon36", 9, "1b000000"],
    ["w43", 10, "b6630ca6"],
    ["start", 1, "193de3bea0f4e22b9ac68d2ae9f84808"],
    ["s_box", 1, "d42711aee0bf98f1b8b45de51e415230"],
    ["s_row", 1, "d4bf5d30e0b452aeb84111f11e2798e5"],
    ["m_col", 1, "046681e5e0cb199a48f8d37a2806264c"],
    ["k_sch", 1, "a0fafe1788542cb123a339392a6c7605"],
    ["start", 2, "a49c7ff2689f352b6b5bea43026a5049"],
  ])("the trace shows the published %s of round %i", (name, round, hex) => {
    expect(hexOf(recordOf(cipher, name, round))).toBe(hex);
  });

  test("the output is the published one", () => {
    expect(toHex(output)).toBe("3925841d02dc09fbdc118597196a0b32");
  });
});

describe.each([
  [16, "69c4e0d86a7b0430d8cdb78070b4c55a"],
  [24, "dda97ca4864cdfe06eaf70a0ec0d7191"],
  [32, "8ea2b7ca516745bfeafc49904b496089"],
])("FIPS 197, appendix C, with a key of %i bytes", (size, ciphertext) => {
  const plaintext = "00112233445566778899aabbccddeeff";

  test.each([
    ["encrypt", plaintext, ciphertext],
    ["decrypt", ciphertext, plaintext],
  ])("both forms %s through the same states to the published block", (direction, from, to) => {
    const request = { cipher: "aes", key: Uint8Array.from(range(size)), block: fromHex(from) };
    const [textbook, software] = ["textbook", "software"].map((form) =>
      traced.traceBlock({ ...request, direction, form }),
    );
    const starts = (trace) => trace.cipher.byName.get("start").map(hexOf);
    expect(starts(textbook)).toHaveLength(size / 4 + 6);
    expect(starts(software)).toEqual(starts(textbook));
    expect([toHex(textbook.output), toHex(software.output)]).toEqual([to, to]);
  });
});

describe("the arithmetic behind a byte", () => {
  test("57 × 13 takes the xtime steps of FIPS 197, 4.2.1", () => {
    const product = traceProduct(traced, 0x57, 0x13);
    expect(product.byName.get("power").map(hexOf)).toEqual(["57", "ae", "47", "8e", "07"]);
    expect(outputOf(product)).toBe(0xfe);
  });

  test("the first mixed column of appendix B is worked byte by byte", () => {
    const mix = (hex, direction) =>
      range(4).map((row) => outputOf(traceMixedByte(traced, fromHex(hex), row, direction)));
    expect(mix("d4bf5d30", "encrypt")).toEqual([...fromHex("046681e5")]);
    expect(mix("046681e5", "decrypt")).toEqual([...fromHex("d4bf5d30")]);
  });

  test.each([
    ["S", "encrypt"],
    ["INV_S", "decrypt"],
  ])("every entry of %s follows from its definition", (table, direction) => {
    const worked = range(256).map((byte) => outputOf(traceSBox(traced, byte, direction)));
    expect(worked).toEqual(traced.table("aes", table).entries);
  });

  test("the tables begin as in the Rijndael reference code", () => {
    expect(outputOf(traceTableEntry(traced, 0, 0))).toBe(0xc66363a5);
    expect(outputOf(traceTableEntry(traced, 0, 0, "decrypt"))).toBe(0x51f4a750);
    expect(traced.table("aes", "T1").entries.slice(0, 2)).toEqual([0xa5c66363, 0x84f87c7c]);
  });
});
