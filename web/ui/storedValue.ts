/** A user's work, kept in the browser's storage or, failing that, until the page closes. */
import { InputError } from "../engine/errors";
import { onStoredElsewhere, readStored, writeStored } from "./storage";
import { createStore, type Store } from "./store";

interface Format<Value> {
  readonly key: string;
  readonly empty: Value;
  /** Throws an `InputError` for text that is damaged, or from a newer release. */
  readonly read: (text: string) => Value;
  readonly write: (value: Value) => string;
}

export interface Stored<Value> {
  readonly value: Value;
  /** False if the storage is blocked or full, or holds something unreadable. */
  readonly isKept: boolean;
  /** What the storage holds but this release cannot read. No change writes over it. */
  readonly unreadable?: { readonly text: string; readonly reason: string };
}

type Change<Value> = (value: Value) => Value;

interface StoredValue<Value> {
  readonly state: Store<Stored<Value>>;
  readonly change: (change: Change<Value>) => void;
  /** Gives up whatever is stored, even if it is unreadable, so it is only for the user to ask. */
  readonly overwrite: (value: Value) => void;
}

export function createStoredValue<Value>(format: Format<Value>): StoredValue<Value> {
  /** Changes that the storage has not taken. They are replayed on whatever it holds. */
  let unsaved: readonly Change<Value>[] = [];
  const replay = (start: Value): Value => unsaved.reduce((value, change) => change(value), start);

  function load(): Stored<Value> {
    const text = readStored(format.key);
    const isKept = unsaved.length === 0;
    if (text === undefined) return { value: replay(format.empty), isKept };
    try {
      return { value: replay(format.read(text)), isKept };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const unreadable = { text, reason: error.message };
      return { value: replay(format.empty), isKept: false, unreadable };
    }
  }

  const state = createStore(load());
  onStoredElsewhere(format.key, () => state.set(load()));

  function save(value: Value): void {
    const isKept = writeStored(format.key, format.write(value));
    if (isKept) unsaved = [];
    state.set({ value, isKept });
  }

  return {
    state,
    change(change) {
      unsaved = [...unsaved, change];
      // The storage is read afresh, since another tab or release may have written it.
      const loaded = load();
      if (loaded.unreadable) state.set(loaded);
      else save(loaded.value);
    },
    overwrite(value) {
      unsaved = [() => value];
      save(value);
    },
  };
}
