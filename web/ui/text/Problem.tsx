import type { ReactNode } from "react";
import styles from "./text.module.css";

/** Something that the user gave and that could not be used. */
export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className={styles.problem} role="alert" data-screen-only>
      ⚠ {children}
    </p>
  );
}

/** One for each of the texts that there is. */
export function Problems({ texts }: { texts: readonly (string | undefined)[] }): ReactNode {
  return texts.map((text) => text && <Problem key={text}>{text}</Problem>);
}
