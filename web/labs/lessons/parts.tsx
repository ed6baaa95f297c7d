/** What a lesson can use without importing it. docs/teaching.md describes each. */
import type { MDXComponents } from "mdx/types";
import type { ReactNode } from "react";
import { GLOSSARY } from "../../../content/glossary";
import { required } from "../../engine/checked";
import { linkTo } from "../../ui/link/link";
import { FullDiffusion, Loop, Maniac, Traced } from "./facts";
import { Lab } from "./Lab";
import styles from "./lessons.module.css";
import { Predict } from "./Predict";

function Term({ id, children }: { id: string; children: ReactNode }): ReactNode {
  const [, meaning] = required(GLOSSARY[id], `glossary entry "${id}"`);
  return (
    <a className={styles.term} href={linkTo("/glossary", { term: id })} title={meaning}>
      {children}
    </a>
  );
}

function Exercise({ kind, children }: { kind: string; children: ReactNode }): ReactNode {
  return <a href={linkTo("/exercises", { kind })}>{children}</a>;
}

export const PARTS: MDXComponents = {
  Lab,
  Predict,
  Term,
  Exercise,
  Traced,
  Loop,
  Maniac,
  FullDiffusion,
};
