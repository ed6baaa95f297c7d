/** The student's progress, kept in this browser's storage where that is possible. */
import { InputError } from "../../engine/errors";
import {
  type Attempt,
  type Progress,
  readProgress,
  withAttempt,
  writeProgress,
} from "../../engine/exercises/progress";
import { onStoredElsewhere, readStored, writeStored } from "../../ui/storage";
import { createStore, useStore } from "../../ui/store";

const STORAGE_KEY = "cipherscope.exercises";
const TEMPORARY = "What you do now lasts until this page closes.";

interface ProgressState {
  readonly progress: Progress;
  /** Why changes are not being stored. */
  readonly problem?: string;
  /** Stored text that cannot be read, and so is left as it is. */
  readonly unreadable?: string;
}

/** Changes that the storage has not taken. */
let unsaved: Progress = [];

/** The storage is read afresh for every change, since another tab or release may have written it. */
function load(): ProgressState {
  const text = readStored(STORAGE_KEY);
  try {
    const progress = unsaved.reduce(withAttempt, text === undefined ? [] : readProgress(text));
    const refusal = `This browser will not store your progress. ${TEMPORARY}`;
    return { progress, problem: unsaved.length > 0 ? refusal : undefined };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = `${error.message} It is left as it is. ${TEMPORARY}`;
    return { progress: unsaved, problem, unreadable: text };
  }
}

const state = createStore(load());
const refresh = (): void => state.set(load());

function store(progress: Progress): void {
  if (writeStored(STORAGE_KEY, writeProgress(progress))) unsaved = [];
}

export function saveAttempt(attempt: Attempt): void {
  unsaved = withAttempt(unsaved, attempt);
  const { progress, unreadable } = load();
  if (unreadable === undefined) store(progress);
  refresh();
}

/** Only at the student's word: gives up what is stored, and keeps this visit's work instead. */
export function replaceUnreadable(): void {
  store(unsaved);
  refresh();
}

onStoredElsewhere(STORAGE_KEY, refresh);

export function useProgress(): ProgressState {
  return useStore(state);
}
