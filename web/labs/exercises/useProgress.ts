/** The student's progress, kept in this browser's storage where that is possible. */
import {
  type Attempt,
  type Progress,
  readProgress,
  withAttempt,
  writeProgress,
} from "../../engine/exercises/progress";
import { useStore } from "../../ui/store";
import { createStoredValue, type Stored } from "../../ui/storedValue";

const TEMPORARY = "What you do now lasts until this page closes.";

const stored = createStoredValue<Progress>({
  key: "cipherscope.exercises",
  empty: [],
  read: readProgress,
  write: writeProgress,
});

export function saveAttempt(attempt: Attempt): void {
  stored.change((progress) => withAttempt(progress, attempt));
}

/** Only at the student's word: gives up what is stored, and keeps this visit's work instead. */
export function replaceUnreadable(): void {
  stored.overwrite(stored.state.get().value);
}

function problemOf({ isKept, unreadable }: Stored<Progress>): string | undefined {
  if (unreadable) return `${unreadable.reason} It is left as it is. ${TEMPORARY}`;
  return isKept ? undefined : `This browser will not store your progress. ${TEMPORARY}`;
}

interface ProgressState {
  readonly progress: Progress;
  /** Why changes are not being stored. */
  readonly problem?: string;
  /** Stored text that cannot be read, and so is left as it is. */
  readonly unreadable?: string;
}

export function useProgress(): ProgressState {
  const state = useStore(stored.state);
  return { progress: state.value, problem: problemOf(state), unreadable: state.unreadable?.text };
}
