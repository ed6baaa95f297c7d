import type { ReactNode } from "react";
import styles from "./des.module.css";

type RungKind = "first" | "round" | "last";

/** A strip of the Feistel ladder. Stacked from "first" through sixteen rounds to "last", it is DES. */
export function LadderRung({ kind }: { kind: RungKind }): ReactNode {
  return (
    <svg
      className={styles.ladder}
      viewBox="0 0 74 30"
      preserveAspectRatio="none"
      aria-hidden="true"
    >
      {kind === "round" ? (
        <>
          <path d="M10 0V16L64 27V30M64 0V16L10 27V30M64 8H6" />
          <circle cx={10} cy={8} r={4} />
          <rect x={29} y={3} width={16} height={10} rx={2} data-tone="table" />
        </>
      ) : (
        <>
          <path
            d={
              kind === "first"
                ? "M37 0V8M10 22V30M64 22V30"
                : "M10 0V2L64 10V13M64 0V2L10 10V13M37 25V30"
            }
          />
          <rect
            x={4}
            y={kind === "first" ? 9 : 13}
            width={66}
            height={12}
            rx={2}
            data-tone="table"
          />
        </>
      )}
    </svg>
  );
}
