import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { InputError } from "../../web/engine/errors";
import { createStoredValue } from "../../web/ui/storedValue";

let text: string | null;
let isFull: boolean;
let notify: (event: { key: string }) => void;

beforeEach(() => {
  [text, isFull] = [null, false];
  vi.stubGlobal("localStorage", {
    getItem: () => text,
    setItem(_: string, written: string) {
      if (isFull) throw new Error("Quota exceeded");
      text = written;
    },
  });
  vi.stubGlobal("addEventListener", (_: string, listener: typeof notify) => (notify = listener));
});
afterEach(() => vi.unstubAllGlobals());

function read(stored: string) {
  if (stored === "?") throw new InputError("It is damaged.");
  return stored;
}
const open = () => createStoredValue({ key: "work", empty: "", read, write: String });

test("a change that full storage refuses outlasts another tab's write, and is stored later", () => {
  const { state, change } = open();
  isFull = true;
  change((work) => work + "a");
  expect(state.get()).toEqual({ value: "a", isKept: false });

  text = "x";
  notify({ key: "work" });
  expect(state.get()).toEqual({ value: "xa", isKept: false });

  isFull = false;
  change((work) => work + "b");
  change((work) => work + "c");
  expect(text).toBe("xabc");
  expect(state.get().isKept).toBe(true);
});

test("only overwrite replaces what cannot be read", () => {
  const { state, change, overwrite } = open();
  text = "?";
  change((work) => work + "a");
  expect(text).toBe("?");
  expect(state.get()).toMatchObject({
    value: "a",
    unreadable: { text: "?", reason: "It is damaged." },
  });

  overwrite("a");
  expect(text).toBe("a");
  expect(state.get()).toEqual({ value: "a", isKept: true });
});
