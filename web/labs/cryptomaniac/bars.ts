import type { CSSProperties } from "react";

/** The style of a table's bar that is so many rem long. The style sheet shortens it on a phone. */
export const barOf = (rem: number): CSSProperties => ({ "--length": `${rem}rem` }) as CSSProperties;
