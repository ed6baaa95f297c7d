/** What a student has typed and solved, and the text in which the browser keeps it. */
import { InputError } from "../errors";
import { fieldsOf, parsed } from "../formats/json";
import type { Answers, Kind } from "./exercise";

export const PROGRESS_VERSION = 1;

export interface Attempt {
  readonly kind: string;
  readonly seed: number;
  readonly answers: Answers;
  /** Stays set if the answers are changed afterwards. */
  readonly solved: boolean;
  /** Whether the student asked to be shown an answer before solving it. */
  readonly helped: boolean;
}

/** The most recently changed comes last. */
export type Progress = readonly Attempt[];

export function attemptAt(progress: Progress, kind: Kind, seed: number): Attempt {
  const found = progress.find((attempt) => attempt.kind === kind && attempt.seed === seed);
  return found ?? { kind, seed, answers: [], solved: false, helped: false };
}

export function withAttempt(progress: Progress, attempt: Attempt): Progress {
  const others = progress.filter(
    ({ kind, seed }) => kind !== attempt.kind || seed !== attempt.seed,
  );
  return [...others, attempt];
}

export function writeProgress(attempts: Progress): string {
  return JSON.stringify({ version: PROGRESS_VERSION, attempts });
}

function isAttempt(value: unknown): value is Attempt {
  const { kind, seed, answers, solved, helped } = fieldsOf(value);
  const hasAnswers =
    Array.isArray(answers) && answers.every((answer) => typeof answer === "string");
  const hasFlags = typeof solved === "boolean" && typeof helped === "boolean";
  return typeof kind === "string" && Number.isInteger(seed) && hasAnswers && hasFlags;
}

export function readProgress(text: string): Progress {
  const { version, attempts } = fieldsOf(parsed(text));
  if (typeof version === "number" && version > PROGRESS_VERSION) {
    throw new InputError("Your saved progress was written by a newer Cipherscope.");
  }
  if (version === PROGRESS_VERSION && Array.isArray(attempts) && attempts.every(isAttempt))
    return attempts;
  throw new InputError("Your saved progress is damaged.");
}
