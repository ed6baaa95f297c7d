/** An ordered list of views to present, in a file, a link or the browser's storage. */
import { InputError } from "../errors";
import { pack, unpack } from "./packed";

export interface Slide {
  readonly title: string;
  /** What follows the # of a page's address, such as "/modes?view=damage". */
  readonly link: string;
  /** How many of the lab's steps the clicker takes before it moves to the next slide. */
  readonly steps: number;
}

export interface Deck {
  readonly title: string;
  readonly slides: readonly Slide[];
}

const FORMAT = "cipherscope-deck";
const VERSION = 1;
export const MOST_SLIDES = 200;
export const MOST_STEPS = 999;
export const MAX_DECK_BYTES = 1 << 20;

function asSlide(value: unknown, index: number): Slide {
  const { title = "", link, steps = 0 } = (value ?? {}) as Record<string, unknown>;
  const place = `Slide ${index + 1}`;
  // A whole address pasted from the browser will do.
  const route = typeof link === "string" ? link.trim().replace(/^[^#]*#/, "") : "";
  if (!route.startsWith("/"))
    throw new InputError(`${place} needs a "link", such as "/modes?view=damage".`);
  if (/^\/+decks\b/i.test(route))
    throw new InputError(`${place} is itself a deck, which a deck cannot hold.`);
  if (typeof title !== "string") throw new InputError(`${place}’s "title" must be text.`);
  if (typeof steps !== "number" || !Number.isInteger(steps) || steps < 0 || steps > MOST_STEPS)
    throw new InputError(`${place}’s "steps" must be a whole number from 0 to ${MOST_STEPS}.`);
  return { title, link: route, steps };
}

function asDeck(value: unknown): Deck {
  const { title, slides } = (value ?? {}) as Record<string, unknown>;
  if (typeof title !== "string" || !Array.isArray(slides))
    throw new InputError('A deck needs a "title" and a list of "slides".');
  if (slides.length > MOST_SLIDES)
    throw new InputError(
      `A deck holds at most ${MOST_SLIDES} slides, and this has ${slides.length}.`,
    );
  return { title, slides: slides.map(asSlide) };
}

export function writeDeck(deck: Deck): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...deck }, undefined, 2)}\n`;
}

export function readDeck(text: string): Deck {
  let value: Record<string, unknown> | null;
  try {
    value = JSON.parse(text.trim()) as typeof value;
  } catch (error) {
    throw new InputError(`This is not a deck, or it is damaged. ${(error as Error).message}.`);
  }
  if (value?.format !== FORMAT) throw new InputError("This is JSON, but not a Cipherscope deck.");
  if (Number(value.version) > VERSION)
    throw new InputError("This deck was saved by a newer Cipherscope.");
  return asDeck(value);
}

export const packDeck = (deck: Deck): string => pack(VERSION, deck);
export const unpackDeck = (packed: string): Deck => unpack(packed, VERSION, "deck", asDeck);
