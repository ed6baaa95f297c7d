import { useEffectEvent, useImperativeHandle, useLayoutEffect } from "react";
import type { Stepper } from "./useStepper";
import { useSetting } from "../pages/setting";

const TAKES_TYPING =
  "textarea, input:not([type=range], [type=checkbox]), [contenteditable], dialog";
const SLIDERS = "input[type=range]:not([data-scrubber])";
/** A list has ↑ and ↓ for itself. If it took → too, "predict, then press →" would change the answer. */
const KEPT_BY: Partial<Record<string, string>> = {
  " ": "button, summary, select, input[type=checkbox], [role=button]",
  Home: `select, ${SLIDERS}`,
  End: `select, ${SLIDERS}`,
};

function actionFor(event: KeyboardEvent, stepper: Stepper): (() => void) | undefined {
  switch (event.key) {
    case "ArrowRight":
    case "PageDown":
      return event.shiftKey ? stepper.nextGroup : stepper.next;
    case "ArrowLeft":
    case "PageUp":
      return event.shiftKey ? stepper.previousGroup : stepper.previous;
    case "Home":
      return () => stepper.goTo(0);
    case "End":
      return () => stepper.goTo(stepper.steps.length - 1);
    case " ":
      return stepper.togglePlaying;
    default:
      return undefined;
  }
}

/** Binds the stepping keys for the whole page. PageUp and PageDown are what a clicker sends. */
export function useStepperKeys(stepper: Stepper): void {
  const { takesKey, stepper: hostsStepper } = useSetting();
  useImperativeHandle(hostsStepper, () => stepper);

  const onKey = useEffectEvent((event: KeyboardEvent, focusedByPointer: boolean) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (takesKey && !takesKey(event)) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const isClicker = event.key === "PageUp" || event.key === "PageDown";
    if (target.closest(TAKES_TYPING) && !(isClicker && target.matches("textarea"))) return;
    // A control that was clicked still has the focus, but only Tab means "I want its keys".
    const controlsThatKeepIt = KEPT_BY[event.key] ?? SLIDERS;
    if (!isClicker && !focusedByPointer && target.closest(controlsThatKeepIt)) return;

    const action = actionFor(event, stepper);
    if (!action) return;
    event.preventDefault();
    action();
  });

  // Before paint, so that no key is lost once the lab can be seen.
  useLayoutEffect(() => {
    let focusedByPointer = false;
    const listening = new AbortController();
    addEventListener("pointerdown", () => (focusedByPointer = true), listening);
    addEventListener(
      "keydown",
      (event) => {
        if (event.key === "Tab") focusedByPointer = false;
        onKey(event, focusedByPointer);
      },
      listening,
    );
    return () => listening.abort();
  }, []);
}
