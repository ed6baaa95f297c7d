import type { Pointer } from "./exports";

const PAGE_SIZE = 65536;
const ALIGNMENT = 16;

/**
 * A module's memory. The C never allocates, so everything past its initial size is ours: each call
 * lays its arguments out there from the start, and copies its results out before the next.
 */
export class Memory {
  private readonly start: Pointer;
  private next: Pointer;

  constructor(private readonly memory: WebAssembly.Memory) {
    this.start = this.next = memory.buffer.byteLength;
  }

  /** Runs `work`, then takes back everything that it allocated. */
  scoped<Result>(work: () => Result): Result {
    try {
      return work();
    } finally {
      this.next = this.start;
    }
  }

  allocate(size: number): Pointer {
    const pointer = this.next;
    this.next += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
    const missing = this.next - this.memory.buffer.byteLength;
    if (missing > 0) this.memory.grow(Math.ceil(missing / PAGE_SIZE));
    return pointer;
  }

  /** Copies `values` in, with `spare` bytes of room after them. */
  write(values: Uint8Array | Uint32Array, spare = 0): Pointer {
    const pointer = this.allocate(values.byteLength + spare);
    const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    new Uint8Array(this.memory.buffer).set(bytes, pointer);
    return pointer;
  }

  readBytes(pointer: Pointer, count: number): Uint8Array<ArrayBuffer> {
    return new Uint8Array(this.memory.buffer, pointer, count).slice();
  }

  readWords(pointer: Pointer, count: number): Uint32Array {
    return new Uint32Array(this.memory.buffer, pointer, count).slice();
  }

  readText(pointer: Pointer): string {
    const bytes = new Uint8Array(this.memory.buffer, pointer);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }
}
