import { type ReactNode, useEffect, useRef, useState } from "react";
import styles from "./controls.module.css";

const CONFIRMATION_MS = 1600;

interface CopyButtonProps {
  /** Called on the click, so that a long text costs nothing until it is wanted. */
  text: () => string;
  children: ReactNode;
}

export function CopyButton({ text, children }: CopyButtonProps): ReactNode {
  const [copied, setCopied] = useState(false);
  const [refusedText, setRefusedText] = useState<string>();

  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy(): Promise<void> {
    const value = text();
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
    } catch {
      // Browsers refuse the clipboard on plain http, which a classroom server may well use.
      setRefusedText(value);
    }
  }

  return (
    <>
      <button type="button" className={styles.quiet} onClick={() => void copy()} aria-live="polite">
        {copied ? "Copied ✓" : children}
      </button>
      {refusedText !== undefined && (
        <CopyByHand text={refusedText} onClose={() => setRefusedText(undefined)} />
      )}
    </>
  );
}

function CopyByHand({ text, onClose }: { text: string; onClose: () => void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      className={styles.copyByHand}
      aria-label="Copy this text"
      onClose={onClose}
    >
      <p>The browser kept the clipboard closed. The text is selected: copy it from here.</p>
      <textarea
        readOnly
        aria-label="Text to copy"
        value={text}
        onFocus={(event) => event.target.select()}
      />
      <form method="dialog">
        <button>Close</button>
      </form>
    </dialog>
  );
}
