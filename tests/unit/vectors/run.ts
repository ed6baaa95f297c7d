import { type FileReport, runFiles } from "../../../web/engine/vectors/bench";
import { countRows } from "../../../web/engine/vectors/export";
import type { Row } from "../../../web/engine/vectors/rows";
import type { Naming } from "../../../web/engine/vectors/vector";
import { bulk } from "../crypto/cores";

/** Runs files, given by name, through the bench. */
export async function run(
  contents: Record<string, string | Uint8Array>,
  chosen?: Naming,
  isFromFolder = false,
  fallback?: Naming,
) {
  const [rows, reports]: [Row[], FileReport[]] = [[], []];
  const files = Object.entries(contents).map(([path, content]) => {
    const bytes = typeof content === "string" ? Buffer.from(content) : content;
    return { path, chosen, isFromFolder, size: bytes.length, load: () => Promise.resolve(bytes) };
  });
  await runFiles(
    bulk,
    files,
    {
      onRow: (row) => rows.push(row),
      onFile: (report) => reports.push(report),
    },
    fallback,
  );
  return { rows, reports, counts: countRows(rows), statuses: rows.map(({ status }) => status) };
}
