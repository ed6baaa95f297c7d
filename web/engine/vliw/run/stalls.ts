/**
 * The stalls of a chip's banks and caches, from the addresses of a run. On the chip a data stall
 * comes two cycles after its packet issues; here it comes at once, which gives the same count.
 */

import { at } from "../../checked";
import { InputError } from "../../errors";
import { range } from "../../lists";
import { FETCH_BYTES } from "../listing";
import { WRITE_BUFFER_CYCLES, WRITE_BUFFER_ENTRIES } from "../machines/chips";
import type { CodeSpan, Compilation } from "../types/program";
import type { Access, BankShape, Chip, MemorySystem, Origins, Stall } from "../types/stalls";
import { Cache } from "./cache";

const NONE: readonly Stall[] = [];
/** The C6201 has two blocks. Higher address bits are ignored, which puts the stack in the second. */
const BLOCKS = 2;

export const blockOf = ({ blockBytes }: BankShape, address: number): number =>
  blockBytes ? Math.floor(address / blockBytes) % BLOCKS : 0;

/** A bit for each bank that an access occupies, within its block. */
function bankMask(shape: BankShape, { address, bytes }: Access): number {
  let mask = 0;
  for (let unit = Math.floor(address / shape.bytes); unit * shape.bytes < address + bytes; unit++)
    mask |= 1 << (unit % shape.count);
  return mask;
}

export const banksOf = (shape: BankShape, access: Access): number[] =>
  range(shape.count).filter((bank) => (bankMask(shape, access) >> bank) & 1);

function clash(shape: BankShape, a: Access, b: Access): boolean {
  if (blockOf(shape, a.address) !== blockOf(shape, b.address)) return false;
  if ((bankMask(shape, a) & bankMask(shape, b)) === 0) return false;
  // Accesses that meet in a bank are in one word if they are less than a row of banks apart.
  const rowBytes = shape.count * shape.bytes;
  const sameWord = Math.floor(a.address / rowBytes) === Math.floor(b.address / rowBytes);
  if (!shape.sharesWords || !sameWord || a.kind !== b.kind) return true;
  const overlap = a.address < b.address + b.bytes && b.address < a.address + a.bytes;
  return a.kind === "store" && overlap;
}

/** Where each packet lies once the procedures have been moved to their origins. */
export function placeCode(
  { program, listing }: Pick<Compilation, "program" | "listing">,
  origins: Origins = {},
): CodeSpan[] {
  let shift = 0;
  return listing.packetSpans.map(({ address, bytes }, index) => {
    const { procedure } = at(program.packets, index);
    const origin = origins[procedure];
    if (origin !== undefined && procedure !== program.packets[index - 1]?.procedure) {
      if (origin % FETCH_BYTES !== 0)
        throw new InputError(`${procedure} cannot start at ${origin}. Use a multiple of 32.`);
      // Whole fetch packets move, so the assembler's padding stays right.
      shift = origin - (address - (address % FETCH_BYTES));
    }
    return { address: address + shift, bytes };
  });
}

/** One run's memory. The caches start empty. */
export class ChipMemory implements MemorySystem {
  private readonly program: Cache | undefined;
  private readonly data: Cache | undefined;
  private cycle = 0;
  /** The cycles in which the entries of the write buffer will have left it. */
  private draining: number[] = [];

  constructor(
    private readonly chip: Chip,
    private readonly code: readonly CodeSpan[],
  ) {
    this.program = chip.programCache && new Cache(chip.programCache);
    this.data = chip.dataCache && new Cache(chip.dataCache);
  }

  fetch(packet: number): readonly Stall[] {
    const { program } = this;
    if (!program) return NONE;
    const { address, bytes } = at(this.code, packet);
    const stalls: Stall[] = [];
    for (const end of [address, address + bytes - 1]) {
      if (program.touch(end)) continue;
      const cycles = program.shape.missCycles;
      this.wait(stalls, { cause: "program-miss", cycles, ...program.fill(end) });
    }
    return stalls;
  }

  access(accesses: readonly Access[]): readonly Stall[] {
    this.cycle++;
    if (accesses.length === 0) return NONE;
    const stalls: Stall[] = [];
    const [first, second] = accesses.filter((access) => this.reachesBanks(access, stalls));
    if (this.chip.banks && first && second && clash(this.chip.banks, first, second))
      this.wait(stalls, { cause: "bank", cycles: 1, addresses: [first.address, second.address] });
    return stalls;
  }

  /** Takes the access through the data cache. Only a write that misses goes round the banks. */
  private reachesBanks({ kind, address, bytes }: Access, stalls: Stall[]): boolean {
    const { data } = this;
    if (!data) return true;
    if (kind === "store") {
      if (data.touch(address)) return true;
      this.drainTo(WRITE_BUFFER_ENTRIES - 1, address, stalls);
      this.draining.push((this.draining.at(-1) ?? this.cycle) + WRITE_BUFFER_CYCLES);
      return false;
    }
    for (const end of [address, address + bytes - 1]) {
      if (data.touch(end)) continue;
      const overlaps = stalls.some(({ cause }) => cause === "data-miss");
      const cycles = overlaps ? data.shape.furtherMissCycles : data.shape.missCycles;
      this.drainTo(0, address, stalls);
      this.wait(stalls, { cause: "data-miss", cycles, ...data.fill(end) });
    }
    return true;
  }

  /** Waits until the write buffer holds no more than `entries`. */
  private drainTo(entries: number, address: number, stalls: Stall[]): void {
    const cycles = (this.draining.at(-1 - entries) ?? 0) - this.cycle;
    if (cycles > 0) this.wait(stalls, { cause: "write-buffer", cycles, addresses: [address] });
    this.draining = this.draining.filter((leaves) => leaves > this.cycle);
  }

  private wait(stalls: Stall[], stall: Stall): void {
    stalls.push(stall);
    this.cycle += stall.cycles;
  }
}
