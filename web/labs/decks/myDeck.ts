/** The deck that the user is putting together. It is kept in the browser, or failing that until the page closes. */
import { InputError } from "../../engine/errors";
import { type Deck, MOST_SLIDES, readDeck, type Slide, writeDeck } from "../../engine/formats/deck";
import { onStoredElsewhere, readStored, writeStored } from "../../ui/storage";
import { createStore, useStore } from "../../ui/store";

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
const state = createStore(load());

// Views are often added in one tab while the deck is open in another.
onStoredElsewhere(STORAGE_KEY, () => {
  if (state.get().isKept) state.set(load());
});

export function setMyDeck(deck: Deck): void {
  state.set({ deck, isKept: stored() !== undefined && writeStored(STORAGE_KEY, writeDeck(deck)) });
}

/** Returns how many slides there then are, or undefined if the deck has no room. */
export function addSlides(added: readonly Slide[]): number | undefined {
  const { deck } = state.get();
  const slides = [...deck.slides, ...added];
  if (slides.length > MOST_SLIDES) return undefined;
  setMyDeck({ ...deck, slides });
  return slides.length;
}

export function useMyDeck(): MyDeck {
  return useStore(state);
}
