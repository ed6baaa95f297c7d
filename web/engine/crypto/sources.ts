// The text of the C files, for showing the line behind a record. Vite bundles each file as a chunk
// of its own, so this is for the page; plain Node reads wasm/ directly.
import { required } from "../checked";

const FOLDER = "../../../wasm/";
const FILES = import.meta.glob<string>("../../../wasm/{ciphers,modes}/*.{c,h}", {
  query: "?raw",
  import: "default",
});

/** The text of a record's `file`. Its `line` counts from 1. */
export function loadSource(file: string): Promise<string> {
  return required(FILES[FOLDER + file], `source file ${file}`)();
}
