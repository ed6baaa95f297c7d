import type { ReactNode } from "react";
import { bitAt, type BitString } from "../../engine/crypto/values";
import { range } from "../../engine/lists";
import styles from "./difference.module.css";

export interface NamedBits {
  readonly name: string;
  readonly bits: BitString;
}

interface BitDifferenceProps {
  right: NamedBits;
  /** Its bits are marked where they differ. */
  given: NamedBits;
  /** Bits in a group. Other than whole bytes, they are shown without hex. */
  groupSize?: number;
}

const MOST_GROUPS = 64;

function groupOf(bits: BitString, start: number, size: number): number[] {
  return range(Math.max(0, Math.min(size, bits.width - start)), start).map((bit) =>
    bitAt(bits, bit),
  );
}

function Group({ bits, against }: { bits: number[]; against?: number[] }): ReactNode {
  const isWrong = (bit: number, place: number): boolean =>
    against !== undefined && against[place] !== bit;
  const hex =
    bits.length === 8 ? parseInt(bits.join(""), 2).toString(16).padStart(2, "0") : undefined;
  return (
    <div className={styles.value} data-differs={bits.some(isWrong)}>
      {bits.length === 0 ? <b>–</b> : hex && <b>{hex}</b>}
      <span>
        {bits.map((bit, place) => (isWrong(bit, place) ? <mark key={place}>{bit}</mark> : bit))}
      </span>
    </div>
  );
}

/** Two values, one over the other a group at a time. A long pair is shown from its first difference. */
export function BitDifference({ right, given, groupSize = 8 }: BitDifferenceProps): ReactNode {
  const count = Math.ceil(Math.max(right.bits.width, given.bits.width) / groupSize);
  const pairAt = (group: number): [number[], number[]] => [
    groupOf(right.bits, group * groupSize, groupSize),
    groupOf(given.bits, group * groupSize, groupSize),
  ];
  const differs = (group: number): boolean => new Set(pairAt(group).map(String)).size > 1;
  const firstWrong = count > MOST_GROUPS ? range(count).findIndex(differs) : 0;
  const first = Math.max(0, Math.min(firstWrong - (firstWrong % 16), count - MOST_GROUPS));
  const shown = range(Math.min(count, MOST_GROUPS), first);

  return (
    <figure className={styles.difference}>
      <div className={styles.groups}>
        {shown.map((group) => {
          const [rightBits, givenBits] = pairAt(group);
          return (
            <div key={group} className={styles.pair}>
              <Group bits={rightBits} />
              <Group bits={givenBits} against={rightBits} />
            </div>
          );
        })}
      </div>
      <figcaption>
        Above, {right.name}; below, {given.name}
        {shown.some(differs) && (
          <>
            , with <mark>differing bits</mark> marked
          </>
        )}
        .
        {count > MOST_GROUPS &&
          ` These are bytes ${first} to ${first + MOST_GROUPS - 1} of ${count}.`}
      </figcaption>
    </figure>
  );
}

export function bitsOfHex(hex: string): BitString {
  return { width: 4 * hex.length, value: BigInt(`0x0${hex}`) };
}
