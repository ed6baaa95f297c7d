/** The deck that the user is putting together. It is kept in the browser, or failing that until the page closes. */
import { type Deck, MOST_SLIDES, readDeck, type Slide, writeDeck } from "../../engine/formats/deck";
import { useStore } from "../../ui/store";
import { createStoredValue } from "../../ui/storedValue";

export interface MyDeck {
  readonly deck: Deck;
  readonly isKept: boolean;
}

const stored = createStoredValue<Deck>({
  key: "cipherscope.deck",
  empty: { title: "My deck", slides: [] },
  read: readDeck,
  write: writeDeck,
});

export function setMyDeck(deck: Deck): void {
  stored.change(() => deck);
}

/** Returns how many slides there then are, or undefined if the deck has no room. */
export function addSlides(added: readonly Slide[]): number | undefined {
  const deck = stored.state.get().value;
  const slides = [...deck.slides, ...added];
  if (slides.length > MOST_SLIDES) return undefined;
  setMyDeck({ ...deck, slides });
  return slides.length;
}

export function useMyDeck(): MyDeck {
  const { value, isKept } = useStore(stored.state);
  return { deck: value, isKept };
}
