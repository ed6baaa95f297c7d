/** The deck that the user is putting together. It is kept in the browser, or failing that until the page closes. */
import { useSyncExternalStore } from "react";
import { InputError } from "../../engine/errors";
import { type Deck, MOST_SLIDES, readDeck, type Slide, writeDeck } from "../../engine/formats/deck";
import { readStored, writeStored } from "../../ui/storage";

const STORAGE_KEY = "cipherscope.deck";
const EMPTY: Deck = { title: "My deck", slides: [] };

export interface MyDeck {
  readonly deck: Deck;
  /** False if storage is blocked or full, or holds a deck that this release cannot read and must not write over. */
  readonly isKept: boolean;
}

function stored(): Deck | undefined {
  const text = readStored(STORAGE_KEY);
  try {
    return text === undefined ? EMPTY : readDeck(text);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

const load = (): MyDeck => ({ deck: stored() ?? EMPTY, isKept: stored() !== undefined });
let current = load();
const listeners = new Set<() => void>();

function publish(next: MyDeck): void {
  current = next;
  for (const listener of listeners) listener();
}

// Views are often added in one tab while the deck is open in another.
addEventListener("storage", ({ key }) => key === STORAGE_KEY && current.isKept && publish(load()));

export function setMyDeck(deck: Deck): void {
  publish({ deck, isKept: stored() !== undefined && writeStored(STORAGE_KEY, writeDeck(deck)) });
}

/** Returns how many slides there then are, or undefined if the deck has no room. */
export function addSlides(added: readonly Slide[]): number | undefined {
  const slides = [...current.deck.slides, ...added];
  if (slides.length > MOST_SLIDES) return undefined;
  setMyDeck({ ...current.deck, slides });
  return slides.length;
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useMyDeck(): MyDeck {
  return useSyncExternalStore(subscribe, () => current);
}
