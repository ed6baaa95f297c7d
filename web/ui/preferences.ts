/** How the user likes the app to look. It belongs to the browser, not to a link. */
import { readStored, writeStored } from "./storage";
import { createStore, useStore } from "./store";

export const THEMES = ["system", "light", "dark"] as const;

export interface Preferences {
  readonly theme: (typeof THEMES)[number];
  readonly largeType: boolean;
}

const STORAGE_KEY = "cipherscope.preferences";
const FORMAT_VERSION = 1;
const DEFAULTS: Preferences = { theme: "system", largeType: false };

function load(): Preferences {
  try {
    const stored = JSON.parse(readStored(STORAGE_KEY) ?? "{}") as Record<string, unknown>;
    if (stored.version !== FORMAT_VERSION) return DEFAULTS;
    return {
      theme: THEMES.find((theme) => theme === stored.theme) ?? DEFAULTS.theme,
      largeType: stored.largeType === true,
    };
  } catch {
    return DEFAULTS;
  }
}

const state = createStore(load());

export function setPreferences(change: Partial<Preferences>): void {
  state.set({ ...state.get(), ...change });
  // If it cannot be stored, the choice still holds until the page closes.
  writeStored(STORAGE_KEY, JSON.stringify({ version: FORMAT_VERSION, ...state.get() }));
}

export function usePreferences(): Preferences {
  return useStore(state);
}
