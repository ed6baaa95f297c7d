import type { ReactNode } from "react";
import type { TraceRecord } from "../../engine/crypto/trace";
import { Box, Label } from "../../ui/diagram/marks";
import styles from "./modes.module.css";
import type { BlockView } from "./view";

export const CIPHER_HEIGHT = 32;
const WIDTH = 112;
export const SMALL_CIPHER = { width: 88, height: 26 };

interface CipherBoxProps {
  view: BlockView;
  call: TraceRecord;
  x: number;
  y: number;
  /** For a crowded figure. */
  small?: boolean;
}

/** One call of the block cipher, which opens that very block in the cipher's lab. */
export function CipherBox({ view, call, x, y, small }: CipherBoxProps): ReactNode {
  const text = `${view.cipherName} ${call.operation}`;
  const goal = view.nameOf(call).replace(/[_{}]/g, "");
  return (
    <a className={styles.cipher} href={view.linkOf(call)} aria-label={`${text}, giving ${goal}`}>
      <title>{`Open this block in the ${view.cipherName} lab`}</title>
      <Box
        x={x}
        y={y}
        {...(small ? SMALL_CIPHER : { width: WIDTH, height: CIPHER_HEIGHT })}
        tone="key"
        phase={view.phaseOf(call)}
        lit={view.lit.has(call)}
      />
      <Label x={x} y={y} size={small ? 13 : 14} tone={view.lit.has(call) ? undefined : "key"} bold>
        {small ? text : `${text} ›`}
      </Label>
    </a>
  );
}
