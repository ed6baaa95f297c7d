/** The browser's storage, which may be blocked or full. Neither may stop the app. */

export function readStored(key: string): string | undefined {
  try {
    return localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether it was stored. */
export function writeStored(key: string, text: string): boolean {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/** Calls `listener` whenever another tab writes this key, or clears the storage. */
export function onStoredElsewhere(key: string, listener: () => void): void {
  addEventListener("storage", (event) => (event.key ?? key) === key && listener());
}
