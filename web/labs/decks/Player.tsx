import { type ReactNode, useState } from "react";
import { at } from "../../engine/checked";
import type { Deck, Slide } from "../../engine/formats/deck";
import { linkTo } from "../../ui/link/link";
import { InlinePage } from "../../ui/pages/InlinePage";
import { SettingContext, useSetting } from "../../ui/pages/setting";

import styles from "./decks.module.css";
import { CLICKER_KEYS, useClicker } from "../../ui/pages/useClicker";
import { useKeyDown } from "../../ui/useKeyDown";

interface PlayerProps {
  deck: Deck;
  /** From 0. */
  index: number;
  onSlide: (index: number) => void;
  /** Shown at the end of the bar. */
  actions: ReactNode;
}

/** A clicker takes the slide's steps and then moves on. The arrow keys stay with the lab. */
function LiveSlide({
  slide,
  onMove,
}: {
  slide: Slide;
  onMove: (distance: number) => void;
}): ReactNode {
  const { setting, press } = useClicker(slide.steps);
  // A question with no steps to take would show its answer at once, so it is asked alone first.
  const [isAsked, setAsked] = useState(false);
  const isVeiled =
    setting.isPresenting && !isAsked && slide.steps === 0 && slide.title.endsWith("?");
  useKeyDown((event) => {
    const way = CLICKER_KEYS[event.key];
    if (!way) return;
    event.preventDefault();
    if (isVeiled && way === "forwards") setAsked(true);
    else if (!press(way === "forwards")) onMove(way === "forwards" ? 1 : -1);
  }, true);
  if (isVeiled) {
    return (
      <div className={styles.question}>
        <h1>{slide.title}</h1>
        <button type="button" onClick={() => setAsked(true)}>
          Show the answer
        </button>
      </div>
    );
  }
  return (
    <SettingContext value={setting}>
      <InlinePage link={slide.link} />
    </SettingContext>
  );
}

export function Player({ deck, index, onSlide, actions }: PlayerProps): ReactNode {
  const slide = at(deck.slides, index);
  const last = deck.slides.length - 1;
  const { isPresenting } = useSetting();
  const move = (distance: number): void => onSlide(Math.max(0, Math.min(last, index + distance)));

  return (
    <div className={styles.player}>
      <nav className={styles.bar} aria-label="Slides">
        <button
          type="button"
          disabled={index === 0}
          onClick={() => onSlide(index - 1)}
          aria-label="Previous slide"
        >
          ‹
        </button>
        <button
          type="button"
          disabled={index === last}
          onClick={() => onSlide(index + 1)}
          aria-label="Next slide"
        >
          ›
        </button>
        <p role="status" aria-label="Slide">
          <span>
            {index + 1} / {deck.slides.length}
          </span>{" "}
          <strong>{slide.title}</strong>
        </p>
        {!isPresenting && (
          <>
            {actions}
            <a href={linkTo("/decks")}>All decks</a>
          </>
        )}
      </nav>
      <div className={styles.slide}>
        <LiveSlide key={index} slide={slide} onMove={move} />
      </div>
    </div>
  );
}
