import { Highlight } from "prism-react-renderer";
import { memo, type ReactNode, useEffect, useRef } from "react";
import styles from "./text.module.css";

interface SourceViewProps {
  file: string;
  text: string;
  /** The lines being executed, counted from 1, both included. */
  firstLine: number;
  lastLine: number;
}

const COLOURS_FROM_CSS = { plain: {}, styles: [] };

/** Highlighting a file is slow, so it happens once and a step only moves the marker over it. */
const Code = memo(function Code({ text }: { text: string }): ReactNode {
  return (
    <Highlight code={text} language="c" theme={COLOURS_FROM_CSS}>
      {({ tokens }) =>
        tokens.map((line, index) => (
          <div key={index} data-line={index + 1}>
            {line.map((token, position) => (
              <span key={position} data-token={token.types.at(-1)}>
                {token.content}
              </span>
            ))}
          </div>
        ))
      }
    </Highlight>
  );
});

/** A C file, scrolled to the lines being executed. */
export default function SourceView({
  file,
  text,
  firstLine,
  lastLine,
}: SourceViewProps): ReactNode {
  const frame = useRef<HTMLPreElement>(null);

  useEffect(() => {
    const pre = frame.current;
    const lines = [...(pre?.querySelectorAll<HTMLElement>("[data-line]") ?? [])].slice(
      firstLine - 1,
      lastLine,
    );
    for (const line of lines) line.setAttribute("aria-current", "true");
    pre?.scrollTo({ top: (lines[0]?.offsetTop ?? 0) - pre.clientHeight / 3 });
    return () => lines.forEach((line) => line.removeAttribute("aria-current"));
  }, [text, firstLine, lastLine]);

  return (
    <figure className={styles.source} data-wide>
      <figcaption>
        <code>{file}</code>, line {firstLine}
      </figcaption>
      <pre ref={frame} tabIndex={0} role="region" aria-label={`Source of ${file}`}>
        <Code text={text} />
      </pre>
    </figure>
  );
}
