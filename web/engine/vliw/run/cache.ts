/** Which lines a set-associative cache holds. The least recently used line of a set makes room. */

import { at } from "../../checked";
import { range } from "../../lists";
import type { CacheShape, Stall } from "../types/stalls";

export const setsOf = ({ bytes, lineBytes, ways }: CacheShape): number => bytes / lineBytes / ways;

export const lineOf = ({ lineBytes }: CacheShape, address: number): number =>
  address - (address % lineBytes);

export const setOf = (shape: CacheShape, address: number): number =>
  Math.floor(address / shape.lineBytes) % setsOf(shape);

export class Cache {
  /** The addresses of each set's lines, the most recently used last. */
  private readonly sets: number[][];
  private readonly everHeld = new Set<number>();

  constructor(readonly shape: CacheShape) {
    this.sets = range(setsOf(shape)).map(() => []);
  }

  /** True on a hit, which counts as a use. */
  touch(address: number): boolean {
    const [line, set] = [lineOf(this.shape, address), this.setAt(address)];
    const way = set.indexOf(line);
    if (way >= 0 && way < set.length - 1) set.push(...set.splice(way, 1));
    return way >= 0;
  }

  /** Brings in a line that is missing. */
  fill(address: number): Pick<Stall, "addresses" | "cold" | "evicted"> {
    const [line, set] = [lineOf(this.shape, address), this.setAt(address)];
    const evicted = set.length === this.shape.ways ? set.shift() : undefined;
    const cold = !this.everHeld.has(line);
    set.push(line);
    this.everHeld.add(line);
    return { addresses: [line], cold, evicted };
  }

  private setAt(address: number): number[] {
    return at(this.sets, setOf(this.shape, address));
  }
}
