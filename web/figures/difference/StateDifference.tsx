import type { ReactNode } from "react";
import { range } from "../../engine/lists";
import styles from "./difference.module.css";

/** Two AES states in hex, side by side as matrices, with the bytes that differ marked in the second. */
export function StateDifference({ right, given }: { right: string; given: string }): ReactNode {
  const byteOf = (hex: string, byte: number): string => hex.slice(2 * byte, 2 * byte + 2);
  return (
    <div className={styles.states}>
      {Object.entries({ Right: right, Yours: given }).map(([name, hex]) => (
        <figure key={name}>
          <figcaption>{name}</figcaption>
          <div>
            {range(16).map((byte) => {
              const Cell = byteOf(hex, byte) === byteOf(right, byte) ? "span" : "mark";
              return <Cell key={byte}>{byteOf(hex, byte)}</Cell>;
            })}
          </div>
        </figure>
      ))}
    </div>
  );
}
