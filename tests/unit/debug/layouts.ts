// The ways in which programs print. Each gives the text for one value.
import { range } from "../../../web/engine/lists";
import { bitsOf, type Printed, transposed } from "./programs";

const pairs = (bytes: number[]) => bytes.map((byte) => byte.toString(16).padStart(2, "0"));
const inFours = <Item>(items: Item[]) => range(4).map((row) => items.slice(4 * row, 4 * row + 4));
const TITLES = {
  input: "Plaintext",
  start: "State",
  s_box: "After SubBytes",
  s_row: "After ShiftRows",
  m_col: "After MixColumns",
  k_sch: "Round key",
  output: "Ciphertext",
};
const grid = (cells: string[], row = (text) => text, gap = " ") =>
  inFours(cells)
    .map((each) => row(each.join(gap)))
    .join("\n");
const pythonByte = (byte) =>
  byte > 31 && byte < 127 && byte !== 39 && byte !== 92
    ? String.fromCharCode(byte)
    : `\\x${pairs([byte]).join("")}`;

export const AES_LAYOUTS: Record<string, (value: Printed) => string> = {
  "FIPS lines": ({ name, round, bytes }) =>
    `round[${String(round).padStart(2)}].${name}  ${pairs(bytes).join("")}`,
  "bare hex": ({ bytes }) => pairs(bytes).join("").toUpperCase(),
  "bytes joined without their zeros": ({ name, round, bytes }) =>
    `r${round} ${name} ${bytes.map((byte) => byte.toString(16)).join("")}`,
  "grids by row": ({ name, round, bytes }) =>
    `Round ${round}, ${TITLES[name]}:\n${grid(pairs(transposed(bytes)))}\n`,
  "bare grids by column": ({ bytes }) => `${grid(pairs(bytes))}\n`,
  "boxed grids": ({ name, bytes }) =>
    `${TITLES[name]}\n+----+\n${grid(pairs(transposed(bytes)), (row) => `| ${row} |\n+----+`, " | ")}`,
  "rows of hex strings": ({ name, bytes }) =>
    `${TITLES[name]}\n${grid(
      transposed(bytes).map((byte) => `'0x${byte.toString(16)}'`),
      (row) => `[${row}]`,
      ", ",
    )}`,
  "bit strings": ({ name, bytes }) => `${TITLES[name]} = ${bitsOf(bytes)}`,
  "Python lists": ({ name, round, bytes }) =>
    `${round} ${TITLES[name]} ${JSON.stringify(inFours(transposed(bytes)))}`,
  "NumPy arrays": ({ bytes }) =>
    `[${grid(
      transposed(bytes).map((byte) => String(byte).padStart(3)),
      (row) => ` [${row}]`,
    ).trim()}]`,
  "Python bytes": ({ name, bytes }) =>
    `${TITLES[name]}: bytearray(b'${bytes.map(pythonByte).join("")}')`,
  "Java's signed arrays": ({ name, round, bytes }) =>
    `[main] r${round} ${name}: [${[...Int8Array.from(bytes)].join(", ")}]`,
  "Java's toHexString": ({ bytes }) =>
    Array.from(Int8Array.from(bytes), (byte) => (byte >>> 0).toString(16)).join(" "),
  "a logger with prose": ({ round, bytes }) =>
    `I had a bad feeling about step ${round}, so I added a print.\n2025-03-14 09:26:53,589 DEBUG zustand ${round} ${pairs(bytes).join(" ")}`,
  "labels that lie": ({ bytes }) => `after MixColumns of round 7: ${pairs(bytes).join(":")}`,
};

const hexOf = (bits: string) => BigInt(`0b${bits}`).toString(16);

export const DES_LAYOUTS: Record<
  string,
  (value: { name: string; round: number; bits: string }) => string
> = {
  "grouped bits": ({ name, round, bits }) =>
    `${name}${round} = ${bits.match(bits.length === 48 ? /.{6}/g : /.{4}/g)!.join(" ")}`,
  "bare bits": ({ bits }) => bits,
  "hex, with no equals sign": ({ name, round, bits }) =>
    `${name}${round} ${hexOf(bits).padStart(bits.length / 4, "0")}`,
  "Python's hex()": ({ name, round, bits }) => `round ${round} ${name} 0x${hexOf(bits)}`,
  "lists of bits": ({ name, bits }) => `${name}: [${[...bits].join(", ")}]`,
  "Java's longs": ({ name, bits }) =>
    `${name} is ${BigInt.asIntN(bits.length === 32 ? 32 : 64, BigInt(`0b${bits}`))}`,
};
