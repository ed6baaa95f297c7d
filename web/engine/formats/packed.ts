/** A JSON value small enough for a link: a version, a dot, and the deflated text in Base64's URL alphabet. */
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { InputError } from "../errors";
import { formatBytes, parseBytes } from "./bytes";

/** A few bytes of link can inflate to gigabytes, so inflating stops here. */
const MAX_INFLATED_BYTES = 1 << 22;

export function pack(version: number, value: unknown): string {
  const base64 = formatBytes(deflateSync(strToU8(JSON.stringify(value))), "base64") ?? "";
  return `${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** `noun` names the value in errors, and `accept` gives it back if it has the right shape. */
export function unpack<Value>(
  packed: string,
  newest: number,
  noun: string,
  accept: (value: unknown) => Value | undefined,
): Value {
  const [version, base64 = ""] = packed.split(".");
  if (Number(version) > newest)
    throw new InputError(`The ${noun} in this link was saved by a newer Cipherscope.`);
  let value: Value | undefined;
  try {
    value = accept(
      JSON.parse(
        strFromU8(
          inflateSync(parseBytes(base64, "base64"), { out: new Uint8Array(MAX_INFLATED_BYTES) }),
        ),
      ),
    );
  } catch {
    // Each of the three layers has its own way to fail, and they all mean the same to the user.
  }
  if (value === undefined)
    throw new InputError(
      `The ${noun} in this link is damaged. Check that the whole link was copied.`,
    );
  return value;
}
