import { describe, expect, test } from "vitest";
import { traceMode } from "../../../web/engine/crypto/crypt";
import { traceToJson, traceToText } from "../../../web/engine/crypto/export";
import { ancestorsOf, sourcesOf } from "../../../web/engine/crypto/operations";
import { loadSource } from "../../../web/engine/crypto/sources";
import { findRecord, recordOf } from "../../../web/engine/crypto/trace";
import { InputError } from "../../../web/engine/errors";
import { fromHex } from "../../../web/engine/formats/bytes";
import { range } from "../../../web/engine/lists";
import { traced } from "./cores";

const des = { cipher: "des", key: fromHex("133457799bbcdff1"), block: fromHex("0123456789abcdef") };
const aes = { cipher: "aes", key: Uint8Array.from(range(16)) };
const named = (sources) => sources.map(({ record, bit }) => `${record.name}.${bit}`);

describe("provenance", () => {
  const { cipher } = traced.traceBlock(des);

  test("follows the tables of FIPS 46-3", () => {
    expect(named(sourcesOf(recordOf(cipher, "IP"), 0))).toEqual(["input.57"]);
    expect(named(sourcesOf(recordOf(cipher, "E", 3), 0))).toEqual(["R2.31"]);
    expect(named(sourcesOf(recordOf(cipher, "S", 1), 5))).toEqual(["S2.1"]);
    expect(named(sourcesOf(recordOf(cipher, "R1"), 9))).toEqual(["L0.9", "f.9"]);
  });

  test("finds six key bits behind a bit of round 1, and all but parity behind the output", () => {
    const keyBits = (record) => [...ancestorsOf(record, 0).get(recordOf(cipher, "key"))];
    expect(keyBits(recordOf(cipher, "R1"))).toHaveLength(6);
    expect(keyBits(recordOf(cipher, "output")).sort((a, b) => a - b)).toEqual(
      range(64).filter((bit) => bit % 8 !== 7),
    );
  });

  test("shows that a cipher call in CBC waits for the last only when encrypting", () => {
    const request = { ...des, mode: "cbc", iv: des.block, data: new Uint8Array(24) };
    const callsBehind = (direction, name) =>
      [...ancestorsOf(recordOf(traceMode(traced, { ...request, direction }).root, name), 0).keys()]
        .filter((record) => record.operation === direction)
        .map((record) => record.name);
    expect(callsBehind("encrypt", "C3")).toEqual(["C3", "C2", "C1"]);
    expect(callsBehind("decrypt", "X3")).toEqual(["X3"]);
  });

  test("leads to the line of C", async () => {
    const { file, line } = recordOf(cipher, "E", 1);
    expect((await loadSource(file)).split("\n")[line - 1]).toContain("E = permute<E>");
  });
});

describe("depth", () => {
  test('"rounds" keeps the state between rounds, and claims no operands for it', () => {
    const { cipher } = traced.traceBlock(des, "rounds");
    expect(findRecord(cipher, "E")).toBeUndefined();
    expect(recordOf(cipher, "R1")).toMatchObject({ value: 0xef4a6544n, operation: "omitted" });
  });

  test("a mode's cipher calls open up only below the depth of calls", () => {
    const request = { ...des, mode: "ecb", data: des.block };
    const calleeAt = (depth) => recordOf(traceMode(traced, request, depth).root, "C1").callee;
    expect(calleeAt("calls")).toBeUndefined();
    expect(recordOf(calleeAt("operations"), "K", 1).value).toBe(0x1b02effc7072n);
  });

  test("a full buffer is an error, and the next trace is whole", () => {
    const request = { ...des, mode: "cfb1", iv: des.block, data: new Uint8Array(100) };
    expect(() => traceMode(traced, request, "operations")).toThrow(/too long/);
    expect(traceMode(traced, request).output).toHaveLength(100);
  });

  test("the longest message fits at the depth of calls, in the wordiest mode", () => {
    const request = { ...aes, mode: "cfb1", iv: aes.key };
    expect(traceMode(traced, { ...request, data: new Uint8Array(1024) }).status).toBe("ok");
    expect(() => traceMode(traced, { ...request, data: new Uint8Array(1025) })).toThrow(InputError);
  });
});

describe("export", () => {
  const lines = (request) => traceToText(traced.traceBlock(request)).trimEnd().split("\n");

  test("AES encryption reads like FIPS 197, appendix C.1", () => {
    const text = lines({ ...aes, block: fromHex("00112233445566778899aabbccddeeff") });
    expect(text).toHaveLength(52);
    expect([...text.slice(0, 7), text.at(-1)]).toEqual([
      "round[ 0].input     00112233445566778899aabbccddeeff",
      "round[ 0].k_sch     000102030405060708090a0b0c0d0e0f",
      "round[ 1].start     00102030405060708090a0b0c0d0e0f0",
      "round[ 1].s_box     63cab7040953d051cd60e0e7ba70e18c",
      "round[ 1].s_row     6353e08c0960e104cd70b751bacad0e7",
      "round[ 1].m_col     5f72641557f5bc92f7be3b291db9f91a",
      "round[ 1].k_sch     d6aa74fdd2af72fadaa678f1d6ab76fe",
      "round[10].output    69c4e0d86a7b0430d8cdb78070b4c55a",
    ]);
  });

  test("so does decryption", () => {
    const block = fromHex("69c4e0d86a7b0430d8cdb78070b4c55a");
    const text = lines({ ...aes, block, direction: "decrypt" });
    expect(text).toHaveLength(52);
    expect([...text.slice(0, 7), text.at(-1)]).toEqual([
      "round[ 0].iinput    69c4e0d86a7b0430d8cdb78070b4c55a",
      "round[ 0].ik_sch    13111d7fe3944a17f307a78b4d2b30c5",
      "round[ 1].istart    7ad5fda789ef4e272bca100b3d9ff59f",
      "round[ 1].is_row    7a9f102789d5f50b2beffd9f3dca4ea7",
      "round[ 1].is_box    bd6e7c3df2b5779e0b61216e8b10b689",
      "round[ 1].ik_sch    549932d1f08557681093ed9cbe2c974e",
      "round[ 1].ik_add    e9f74eec023020f61bf2ccf2353c21c7",
      "round[10].ioutput   00112233445566778899aabbccddeeff",
    ]);
  });

  test("3DES ends with its own output, after the three passes", () => {
    const text = lines({ ...des, cipher: "3des" });
    expect(text.at(-1)).toMatch(/output +85e813540f0ab405$/);
  });

  test("JSON carries a version, and operands by their place", () => {
    const { version, records, calls } = JSON.parse(traceToJson(traced.traceBlock(des)));
    const r1 = records.find((record) => record.name === "R1");
    expect(version).toBe(1);
    expect(r1).toMatchObject({ hex: "ef4a6544", round: 1, operation: "xor" });
    expect(r1.operands.map((place) => records[place].name)).toEqual(["L0", "f"]);
    expect(calls[r1.call].name).toBe("des.encrypt");
  });
});
