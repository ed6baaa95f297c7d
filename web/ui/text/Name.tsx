import { Fragment, type ReactNode } from "react";

/**
 * Splits text in which `_` starts a subscript, as in "R_12" or "K_{17−i}". Even pieces are on the
 * line, and odd ones are subscripts.
 */
export function splitSubscripts(text: string): string[] {
  return text
    .split(/_(\{[^}]*\}|[\w*$]+)/)
    .map((piece, index) => (index % 2 ? piece.replace(/[{}]/g, "") : piece));
}

/** A formula or name in running text, with `_` for subscripts. */
export function Name({ children }: { children: string }): ReactNode {
  return (
    <span style={{ whiteSpace: "nowrap" }}>
      {splitSubscripts(children).map((piece, index) =>
        index % 2 ? <sub key={index}>{piece}</sub> : <Fragment key={index}>{piece}</Fragment>,
      )}
    </span>
  );
}
