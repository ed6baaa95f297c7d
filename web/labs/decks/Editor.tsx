import { type ReactNode, useState } from "react";
import { at } from "../../engine/checked";
import { InputError } from "../../engine/errors";
import {
  type Deck,
  MAX_DECK_BYTES,
  MOST_SLIDES,
  MOST_STEPS,
  packDeck,
  readDeck,
  type Slide,
  writeDeck,
} from "../../engine/formats/deck";
import { decodeSource } from "../../engine/vliw/parse/text";
import { CopyButton } from "../../ui/controls/CopyButton";
import { acceptsDrop, FileButton } from "../../ui/controls/FileButton";
import { download } from "../../ui/download";
import { linkTo } from "../../ui/link/link";
import { Hint } from "../../ui/text/Explanation";
import styles from "./decks.module.css";
import { addSlides, setMyDeck, useMyDeck } from "./myDeck";
import { Problem } from "../../ui/text/Problem";

export const FULL = `A deck holds at most ${MOST_SLIDES} slides.`;

async function readDeckFile(file: File): Promise<Deck> {
  if (file.size > MAX_DECK_BYTES) throw new InputError("A deck file is at most 1 MiB.");
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) throw new InputError("It could not be read.");
  return readDeck(decodeSource(new Uint8Array(bytes)));
}

function SlideRow({
  slides,
  index,
  onChange,
}: {
  slides: readonly Slide[];
  index: number;
  onChange: (slides: readonly Slide[]) => void;
}): ReactNode {
  const slide = at(slides, index);
  const name = `slide ${index + 1}`;
  const moveTo = (place: number): void =>
    onChange(slides.toSpliced(index, 1).toSpliced(place, 0, slide));
  const edit = (change: Partial<Slide>): void =>
    onChange(slides.with(index, { ...slide, ...change }));
  return (
    <li>
      <div className={styles.row}>
        <input
          aria-label={`Title of ${name}`}
          value={slide.title}
          onChange={({ target }) => edit({ title: target.value })}
        />
        <label>
          then{" "}
          <input
            type="number"
            aria-label={`Steps of ${name}`}
            min={0}
            max={MOST_STEPS}
            value={slide.steps}
            onChange={({ target }) =>
              edit({
                steps: Math.max(0, Math.min(MOST_STEPS, Math.round(target.valueAsNumber) || 0)),
              })
            }
          />{" "}
          steps
        </label>
        <a href={`#${slide.link}`} aria-label={`Open ${name}`}>
          Open
        </a>
        <button
          type="button"
          aria-label={`Move ${name} up`}
          disabled={index === 0}
          onClick={() => moveTo(index - 1)}
        >
          ↑
        </button>
        <button
          type="button"
          aria-label={`Move ${name} down`}
          disabled={index === slides.length - 1}
          onClick={() => moveTo(index + 1)}
        >
          ↓
        </button>
        <button
          type="button"
          aria-label={`Remove ${name}`}
          onClick={() => onChange(slides.toSpliced(index, 1))}
        >
          ✕
        </button>
      </div>
    </li>
  );
}

/** The user's own deck: its order, its titles, and the ways to carry it away. */
export function Editor(): ReactNode {
  const { deck, isKept } = useMyDeck();
  const [problem, setProblem] = useState<string>();
  const [beforeRemoval, setBeforeRemoval] = useState<Deck>();
  const link = (): string => linkTo("/decks", { deck: packDeck(deck) });

  function setSlides(slides: readonly Slide[]): void {
    setBeforeRemoval(slides.length < deck.slides.length ? deck : undefined);
    setMyDeck({ ...deck, slides });
  }

  async function open(file: File): Promise<void> {
    try {
      const opened = await readDeckFile(file);
      if (deck.slides.length === 0) setMyDeck(opened);
      else if (addSlides(opened.slides) === undefined) throw new InputError(FULL);
      setProblem(undefined);
      setBeforeRemoval(undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      setProblem(`${file.name}: ${error.message}`);
    }
  }

  return (
    <section aria-label="Your deck" {...acceptsDrop(open)}>
      <h2>Your deck</h2>
      {!isKept && (
        <Problem>
          This browser cannot keep the deck. Save it as a file or copy its link before you leave.
        </Problem>
      )}
      {problem && <Problem>{problem}</Problem>}
      {deck.slides.length === 0 ? (
        <p>
          Set up any view in any lab, then choose <strong>Share</strong> and{" "}
          <strong>Add this view to my deck</strong>.
        </p>
      ) : (
        <>
          <label className={styles.row}>
            Title{" "}
            <input
              value={deck.title}
              onChange={({ target }) => setMyDeck({ ...deck, title: target.value })}
            />
          </label>
          <ol>
            {deck.slides.map((_, index) => (
              <SlideRow key={index} slides={deck.slides} index={index} onChange={setSlides} />
            ))}
          </ol>
          <Hint>
            A clicker takes that many of the lab’s steps on a slide, and then moves to the next.
          </Hint>
        </>
      )}
      <div className={styles.row}>
        {deck.slides.length > 0 && (
          <>
            <a href={link()}>
              <strong>Play it →</strong>
            </a>
            <CopyButton text={() => new URL(link(), location.href).href}>
              Copy the deck’s link
            </CopyButton>
            <button
              type="button"
              onClick={() =>
                download(
                  `${deck.title.replace(/[^\p{L}\p{N}]+/gu, "-") || "deck"}.json`,
                  writeDeck(deck),
                )
              }
            >
              Save as a file
            </button>
            <button type="button" onClick={() => setSlides([])}>
              Remove all
            </button>
          </>
        )}
        <FileButton accept=".json,application/json" onFile={open}>
          {deck.slides.length > 0 ? "Add slides from a file…" : "Open a deck file…"}
        </FileButton>
        {beforeRemoval && (
          <button type="button" onClick={() => setSlides(beforeRemoval.slides)}>
            Undo the removal
          </button>
        )}
      </div>
    </section>
  );
}
