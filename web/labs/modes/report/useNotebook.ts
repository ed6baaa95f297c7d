/** The lab report's contents, kept in this browser's storage. */
import { InputError } from "../../../engine/errors";
import {
  EMPTY_NOTEBOOK,
  type Notebook,
  readNotebook,
  writeNotebook,
} from "../../../engine/experiments/notebook";
import { onStoredElsewhere, readStored, writeStored } from "../../../ui/storage";
import { createStore, useStore } from "../../../ui/store";

const STORAGE_KEY = "cipherscope.modes-report";
const TEMPORARY = "What you add now lasts until this page closes, so print or save it.";

interface NotebookState {
  readonly notebook: Notebook;
  /** Why changes are not being stored. */
  readonly problem?: string;
  /** Set while the storage holds something that cannot be read, which is then left as it is. */
  readonly isUnreadable?: boolean;
}

function load(): NotebookState {
  const text = readStored(STORAGE_KEY);
  try {
    return { notebook: text === undefined ? EMPTY_NOTEBOOK : readNotebook(text) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = `${error.message} It is left as it is until you clear the report. ${TEMPORARY}`;
    return { notebook: EMPTY_NOTEBOOK, problem, isUnreadable: true };
  }
}

const state = createStore(load());

function store(notebook: Notebook): void {
  const isStored = writeStored(STORAGE_KEY, writeNotebook(notebook));
  state.set({
    notebook,
    problem: isStored ? undefined : `This browser will not store the report. ${TEMPORARY}`,
  });
}

export function changeNotebook(change: (notebook: Notebook) => Notebook): void {
  const before = state.get();
  const notebook = change(before.notebook);
  if (before.isUnreadable) state.set({ ...before, notebook });
  else store(notebook);
}

export function clearNotebook(): void {
  store(EMPTY_NOTEBOOK);
}

// Otherwise two tabs would write over each other's entries.
onStoredElsewhere(STORAGE_KEY, () => state.set(load()));

export function useNotebook(): NotebookState {
  return useStore(state);
}
