import { lazy, type ReactNode, Suspense, use } from "react";
import { loadSource } from "../../engine/crypto/sources";
import type { TraceRecord } from "../../engine/crypto/trace";
import { Explanation } from "../../ui/text/Explanation";

const SourceView = lazy(() => import("../../ui/text/SourceView"));
const sources = new Map<string, Promise<string>>();

/** A trace point follows the statement that it reports, so the two are marked together. */
function statementBefore(text: string, line: number): number {
  const previous = text.split("\n")[line - 2] ?? "";
  return previous.includes(";") && !previous.includes("TRACE") ? line - 1 : line;
}

function LoadedSource({ record: { file, line } }: { record: TraceRecord }): ReactNode {
  const source = sources.get(file) ?? loadSource(file);
  sources.set(file, source);
  const text = use(source);
  return (
    <SourceView
      file={`wasm/${file}`}
      text={text}
      firstLine={statementBefore(text, line)}
      lastLine={line}
    />
  );
}

/** The C file that computed `record`, at its line. */
export function CSource({ record }: { record: TraceRecord }): ReactNode {
  return (
    <Suspense fallback={<Explanation>Loading the source…</Explanation>}>
      <LoadedSource record={record} />
    </Suspense>
  );
}
