import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { crypt } from "../../../web/engine/crypto/crypt";
import { recordOf } from "../../../web/engine/crypto/trace";
import { hexOf } from "../../../web/engine/crypto/values";
import { fromHex, toHex } from "../../../web/engine/formats/bytes";
import { referencePath } from "../support/reference";
import { bulk, traced } from "./cores";

const ZEROS = "00".repeat(16);

function expectVector(cipher, key, plaintext, ciphertext) {
  const request = { cipher, key: fromHex(key), mode: cipher === "rc4" ? "stream" : "ecb" };
  for (const [direction, from, to] of [
    ["encrypt", plaintext, ciphertext],
    ["decrypt", ciphertext, plaintext],
  ]) {
    expect(toHex(crypt(bulk, { ...request, direction, data: fromHex(from) }).output)).toBe(
      to.toLowerCase(),
    );
    expect(
      toHex(crypt(traced, { ...request, direction, form: "textbook", data: fromHex(from) }).output),
    ).toBe(to.toLowerCase());
  }
}

// The first vector of each cipher's own publication; Serpent's is NESSIE's, and RC4's RFC 6229's.
test.each([
  ["twofish", ZEROS, ZEROS, "9f589f5cf6122c32b6bfec2f2ae8c35a"],
  ["serpent", `80${ZEROS.slice(2)}`, ZEROS, "264e5481eff42a4606abda06c0bfda3d"],
  ["rc6", ZEROS, ZEROS, "8fc3a53656b1f778c129df4e9848a41e"],
  ["mars", ZEROS, ZEROS, "dcc07b8dfb0738d6e30a22dfcf27e886"],
  ["blowfish", "00".repeat(8), "00".repeat(8), "4ef997456198dd78"],
  ["idea", "00010002000300040005000600070008", "0000000100020003", "11fbed2b01986de5"],
  ["rc4", "0102030405", ZEROS, "b2396305f03dc027ccc3524a0a1118a8"],
])("%s gives its published vector, both ways", (...vector) => expectVector(...vector));

test("the traces show published intermediate values", () => {
  const traceOf = (cipher) =>
    traced.traceBlock({ cipher, key: fromHex(ZEROS), block: fromHex(ZEROS) });
  const valuesOf = (call, ...names) => names.map((name) => hexOf(recordOf(call, name)));
  expect(valuesOf(traceOf("mars").keySchedule, "K0", "K5", "K39")).toEqual([
    "2ae40b2b",
    "521c4713",
    "1d839246",
  ]);
  // The Twofish team's ecb_ival.txt.
  const twofish = traceOf("twofish");
  expect(valuesOf(twofish.keySchedule, "K0", "K1", "K39")).toEqual([
    "52c54dde",
    "11f0626d",
    "696ea672",
  ]);
  expect(hexOf(recordOf(twofish.cipher, "n2", 1))).toBe("c38dcaa4");
});

test("a stream cipher takes no mode, and a block cipher needs one", () => {
  const request = { key: fromHex(ZEROS), data: fromHex(ZEROS) };
  expect(() => crypt(bulk, { ...request, cipher: "rc4", mode: "ecb" })).toThrow("stream cipher");
  expect(() => crypt(bulk, { ...request, cipher: "rc6", mode: "stream" })).toThrow("needs a mode");
});

const botan = referencePath("vectors/botan");

test.runIf(botan).each([
  ["serpent", 1047],
  ["rc6", 1219],
  ["mars", 1084],
  ["blowfish", 80],
  ["idea", 542],
])("%s passes all %i of Botan's vectors", (cipher, count) => {
  const vectors = [];
  let fields = {};
  for (const [, name, value] of readFileSync(`${botan}/${cipher}.vec`, "utf8").matchAll(
    /^(\w+) *= *(\w*)/gm,
  )) {
    fields = { ...fields, [name]: value };
    if (name === "Out") vectors.push(fields);
  }
  expect(vectors).toHaveLength(count);
  for (const { Key, In, Out } of vectors) expectVector(cipher, Key, In, Out);
});

const twofishVectors = referencePath("vectors/aes-submission/twofish/ECB_TBL.TXT");

test.runIf(twofishVectors)("Twofish passes its submission's table test, at three key sizes", () => {
  const records = [
    ...readFileSync(twofishVectors, "utf8").matchAll(/KEY=(\w+)\s+PT=(\w+)\s+CT=(\w+)/g),
  ];
  expect(records).toHaveLength(147);
  for (const [, ...vector] of records) expectVector("twofish", ...vector);
});
