import { useMemo, useRef } from "react";
import { type Setting, type Steppable, useSetting } from "./setting";

interface Clicker {
  /** For the lab that is to be stepped. */
  readonly setting: Setting;
  /** Gives the lab a press of the clicker. Returns false if it has no use for it, and the host should move on. */
  readonly press: (forwards: boolean) => boolean;
}

export const CLICKER_KEYS: Partial<Record<string, "forwards" | "back">> = {
  PageDown: "forwards",
  PageUp: "back",
};

/** Lets a host spend up to `steps` presses on a lab, each of them after one that reveals a hidden value. */
export function useClicker(steps: number): Clicker {
  const outer = useSetting();
  const stepper = useRef<Steppable>(null);
  const taken = useRef(0);
  const setting = useMemo(() => ({ ...outer, stepper }), [outer]);

  function press(forwards: boolean): boolean {
    const lab = stepper.current;
    if (!lab) return false;
    if (!forwards || !lab.concealed) {
      const hasRoom = forwards
        ? taken.current < steps && lab.index < lab.steps.length - 1
        : taken.current > 0;
      if (!hasRoom) return false;
      taken.current += forwards ? 1 : -1;
    }
    (forwards ? lab.next : lab.previous)();
    return true;
  }
  return { setting, press };
}
