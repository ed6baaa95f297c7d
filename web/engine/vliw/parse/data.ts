/** Tables declared outside the procedures. */

import type { DataSection } from "../types/source";
import type { Line } from "./lines";
import { fail, splitAtCommas, type Piece } from "./text";

const DATA_LIMIT = 1 << 20;

const SIZES = new Map([
  ...[".byte", ".char", ".ubyte", ".string"].map((directive) => [directive, 1] as const),
  ...[".short", ".half", ".ushort", ".uhalf"].map((directive) => [directive, 2] as const),
  ...[".word", ".int", ".long", ".uword", ".uint"].map((directive) => [directive, 4] as const),
]);

export class DataBuilder {
  private readonly bytes: number[] = [];
  private readonly labels = new Map<string, number>();
  /** A label names the next data, which may first have to be aligned. */
  private waiting: string[] = [];

  constructor(private readonly valueOf: (piece: Piece) => number) {}

  label(piece: Piece): void {
    this.waiting.push(piece.text);
  }

  /** False if the directive does not declare data. */
  read(directive: string, line: Line): boolean {
    const size = SIZES.get(directive);
    if (size !== undefined) {
      this.begin(size, line);
      for (const item of splitAtCommas(line.operands)) this.append(item, size);
    } else if (directive === ".space") {
      this.begin(1, line);
      this.pad(this.valueOf(line.operands), line);
    } else if (directive === ".align") {
      this.begin(line.operands.text === "" ? 1 : this.valueOf(line.operands), line);
    } else return false;
    return true;
  }

  finish(): DataSection {
    return { bytes: Uint8Array.from(this.bytes), labels: this.labels };
  }

  private begin(alignment: number, line: Line): void {
    if (alignment < 1) fail(line.operands, "An alignment is a positive number of bytes.");
    this.pad((alignment - (this.bytes.length % alignment)) % alignment, line);
    for (const label of this.waiting) this.labels.set(label, this.bytes.length);
    this.waiting = [];
  }

  private pad(count: number, line: Line): void {
    if (count < 0 || this.bytes.length + count > DATA_LIMIT) {
      fail(line.operands, `A file can declare from 0 to ${DATA_LIMIT} bytes of data.`);
    }
    for (let index = 0; index < count; index++) this.bytes.push(0);
  }

  private append(item: Piece, size: number): void {
    const values = /^".*"$/.test(item.text)
      ? [...item.text.slice(1, -1)].map((character) => character.charCodeAt(0))
      : [this.valueOf(item)];
    for (const value of values) {
      for (let byte = 0; byte < size; byte++) this.bytes.push((value >>> (8 * byte)) & 0xff);
    }
  }
}
