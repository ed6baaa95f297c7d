import { Fragment, type ReactNode } from "react";
import { splitSubscripts } from "../../ui/text/Name";

/** Like `Name`, for whole sentences, which must be free to wrap. */
export function Prose({ children }: { children: string }): ReactNode {
  return splitSubscripts(children).map((piece, index) =>
    index % 2 ? <sub key={index}>{piece}</sub> : <Fragment key={index}>{piece}</Fragment>,
  );
}
