/** The lab report's contents, kept in this browser's storage. */
import {
  EMPTY_NOTEBOOK,
  type Notebook,
  readNotebook,
  writeNotebook,
} from "../../../engine/experiments/notebook";
import { useStore } from "../../../ui/store";
import { createStoredValue, type Stored } from "../../../ui/storedValue";

const TEMPORARY = "What you add now lasts until this page closes, so print or save it.";

const stored = createStoredValue({
  key: "cipherscope.modes-report",
  empty: EMPTY_NOTEBOOK,
  read: readNotebook,
  write: writeNotebook,
});

export const changeNotebook = stored.change;

export function clearNotebook(): void {
  stored.overwrite(EMPTY_NOTEBOOK);
}

function problemOf({ isKept, unreadable }: Stored<Notebook>): string | undefined {
  if (unreadable)
    return `${unreadable.reason} It is left as it is until you clear the report. ${TEMPORARY}`;
  return isKept ? undefined : `This browser will not store the report. ${TEMPORARY}`;
}

/** `problem` says why changes are not being stored. */
export function useNotebook(): { notebook: Notebook; problem?: string } {
  const state = useStore(stored.state);
  return { notebook: state.value, problem: problemOf(state) };
}
