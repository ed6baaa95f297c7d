import { useEffectEvent, useLayoutEffect } from "react";

/** Listens for keys anywhere on the page. With `isFirst`, before the focused control and every ordinary listener. */
export function useKeyDown(handle: (event: KeyboardEvent) => void, isFirst = false): void {
  const onKey = useEffectEvent(handle);
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", (event) => onKey(event), {
      capture: isFirst,
      signal: listening.signal,
    });
    return () => listening.abort();
  }, [isFirst]);
}
