import { type ReactNode, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { at } from "../../engine/checked";
import type { Deck } from "../../engine/formats/deck";
import { linkTo } from "../../ui/link/link";
import { InlinePage } from "../../ui/pages/InlinePage";
import { SettingContext, type Steppable, useSetting } from "../../ui/pages/setting";

import styles from "./decks.module.css";

interface PlayerProps {
  deck: Deck;
  /** From 0. */
  index: number;
  onSlide: (index: number) => void;
  /** Shown at the end of the bar. */
  actions: ReactNode;
}

/** One slide, live. A clicker takes the slide's steps and then moves on; the arrow keys stay with the lab. */
export function Player({ deck, index, onSlide, actions }: PlayerProps): ReactNode {
  const slide = at(deck.slides, index);
  const last = deck.slides.length - 1;
  const outer = useSetting();
  const stepper = useRef<Steppable>(null);
  const setting = useMemo(() => ({ ...outer, stepper }), [outer]);
  const taken = useRef({ index, steps: 0 });

  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key !== "PageDown" && event.key !== "PageUp") return;
    event.preventDefault();
    const lab = stepper.current;
    const steps = taken.current.index === index ? taken.current.steps : 0;
    const forwards = event.key === "PageDown";
    if (forwards && lab?.concealed) return lab.next();
    const canStep = forwards ? lab && steps < slide.steps && lab.index < lab.steps.length - 1 : steps > 0;
    const target = Math.max(0, Math.min(last, index + (forwards ? 1 : -1)));
    if (canStep) {
      taken.current = { index, steps: steps + (forwards ? 1 : -1) };
      (forwards ? lab?.next : lab?.previous)?.();
    } else if (target !== index) {
      taken.current = { index: target, steps: 0 };
      onSlide(target);
    }
  });
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", onKey, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  return (
    <div className={styles.player}>
      <nav className={styles.bar} aria-label="Slides">
        <button type="button" disabled={index === 0} onClick={() => onSlide(index - 1)} aria-label="Previous slide">
          ‹
        </button>
        <button type="button" disabled={index === last} onClick={() => onSlide(index + 1)} aria-label="Next slide">
          ›
        </button>
        <p role="status" aria-label="Slide">
          <span>
            {index + 1} / {deck.slides.length}
          </span>{" "}
          <strong>{slide.title}</strong>
        </p>
        {!outer.isPresenting && (
          <>
            {actions}
            <a href={linkTo("/decks")}>All decks</a>
          </>
        )}
      </nav>
      <div className={styles.slide}>
        <SettingContext value={setting}>
          <InlinePage key={`${index} ${slide.link}`} link={slide.link} />
        </SettingContext>
      </div>
    </div>
  );
}
