import { type Deck, readDeck } from "../../engine/formats/deck";

const FILES = import.meta.glob<string>("../../../content/decks/*.json", {
  query: "?raw",
  import: "default",
  eager: true,
});

/** By file name, which is public: `deck=` takes it. */
export const SHIPPED_DECKS: ReadonlyMap<string, Deck> = new Map(
  Object.entries(FILES).map(([path, text]) => [path.replace(/^.*\/|\.json$/g, ""), readDeck(text)]),
);
