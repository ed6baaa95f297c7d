// A student's predictions and results, and the text in which they are stored and exported.
import { InputError } from "../errors";
import { fieldsOf, parsed } from "../formats/json";

export const NOTEBOOK_VERSION = 1;

export interface Finding {
  readonly subject: string;
  readonly prediction?: string;
  /** Absent until the student has seen it. */
  readonly result?: string;
}

/** One experiment on one set of inputs. */
export interface Entry {
  readonly experiment: string;
  /** The inputs in words, in enough detail to repeat it. */
  readonly setup: string;
  readonly findings: readonly Finding[];
  readonly note?: string;
}

export interface Notebook {
  readonly student: string;
  readonly entries: readonly Entry[];
}

export const EMPTY_NOTEBOOK: Notebook = { student: "", entries: [] };

export function findEntry(
  notebook: Notebook,
  { experiment, setup }: Omit<Entry, "findings">,
): Entry | undefined {
  return notebook.entries.find((entry) => entry.experiment === experiment && entry.setup === setup);
}

/** Adds an entry, or merges it into the earlier one for the same inputs, subject by subject. */
export function withEntry(notebook: Notebook, entry: Entry): Notebook {
  const earlier = findEntry(notebook, entry);
  if (!earlier) return { ...notebook, entries: [...notebook.entries, entry] };
  const bySubject = new Map(
    [...earlier.findings, ...entry.findings].map((finding) => [finding.subject, finding]),
  );
  const merged = { ...earlier, ...entry, findings: [...bySubject.values()] };
  return { ...notebook, entries: notebook.entries.map((old) => (old === earlier ? merged : old)) };
}

export function withoutEntry(notebook: Notebook, entry: Entry): Notebook {
  const unwanted = findEntry(notebook, entry);
  return { ...notebook, entries: notebook.entries.filter((each) => each !== unwanted) };
}

/** Of the predictions whose result has been seen, how many were right. */
export function scoreOf({ entries }: Notebook): { right: number; tested: number } {
  const tested = entries
    .flatMap(({ findings }) => findings)
    .filter(({ prediction, result }) => prediction !== undefined && result !== undefined);
  const right = tested.filter(({ prediction, result }) => prediction === result);
  return { right: right.length, tested: tested.length };
}

export function writeNotebook(notebook: Notebook): string {
  return JSON.stringify({ version: NOTEBOOK_VERSION, ...notebook }, undefined, 2);
}

const isText = (value: unknown): value is string => typeof value === "string";
const isOptionalText = (value: unknown): boolean => value === undefined || isText(value);

function isFinding(value: unknown): value is Finding {
  const { subject, prediction, result } = fieldsOf(value);
  return isText(subject) && isOptionalText(prediction) && isOptionalText(result);
}

function isEntry(value: unknown): value is Entry {
  const { experiment, setup, findings, note } = fieldsOf(value);
  const hasFindings = Array.isArray(findings) && findings.every(isFinding);
  return isText(experiment) && isText(setup) && isOptionalText(note) && hasFindings;
}

export function readNotebook(text: string): Notebook {
  const { version, student, entries } = fieldsOf(parsed(text));
  if (typeof version === "number" && version > NOTEBOOK_VERSION) {
    throw new InputError("The saved report was written by a newer Cipherscope.");
  }
  const hasEntries = Array.isArray(entries) && entries.every(isEntry);
  if (version === NOTEBOOK_VERSION && isText(student) && hasEntries) return { student, entries };
  throw new InputError("The saved report is damaged.");
}
