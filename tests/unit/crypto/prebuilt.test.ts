import { appendFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { isWasmStale, WASM_FOLDER } from "../../../scripts/wasm-sources.mjs";
import { bulk } from "./cores";

test("the prebuilt modules were built from today's C (if not: npm run build:wasm)", () => {
  expect(isWasmStale()).toBe(false);
});

test("an edit makes the modules stale, but Windows line ends do not", () => {
  const copy = mkdtempSync(join(tmpdir(), "cipherscope-"));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(WASM_FOLDER, copy, { recursive: true });
  const file = join(copy, "ciphers", "des.c");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("\n", "\r\n"));
  expect(isWasmStale(copy)).toBe(false);
  appendFileSync(file, "/* An edit. */");
  expect(isWasmStale(copy)).toBe(true);
});

test("the bulk module holds no trace of the trace", () => {
  expect(Object.keys(bulk.c).filter((name) => name.startsWith("trace"))).toEqual([]);
  expect(readFileSync(join(WASM_FOLDER, "prebuilt", "bulk.wasm")).includes(" = xor(")).toBe(false);
});
