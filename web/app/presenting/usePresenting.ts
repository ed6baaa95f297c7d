import { useCallback, useEffect, useState } from "react";

/** Present mode. It asks for the full screen, and works without it where that is refused, as on a phone. */
export function usePresenting(): [boolean, (isPresenting: boolean) => void] {
  const [isPresenting, setState] = useState(false);
  const setPresenting = useCallback((next: boolean) => {
    setState(next);
    const ignore = (): void => undefined;
    if (next && document.fullscreenEnabled)
      document.documentElement.requestFullscreen().catch(ignore);
    if (!next && document.fullscreenElement) document.exitFullscreen().catch(ignore);
  }, []);

  useEffect(() => {
    if (!isPresenting) return;
    const listening = new AbortController();
    addEventListener(
      "fullscreenchange",
      () => document.fullscreenElement ?? setState(false),
      listening,
    );
    addEventListener("keydown", ({ key }) => key === "Escape" && setPresenting(false), listening);
    return () => listening.abort();
  }, [isPresenting, setPresenting]);

  return [isPresenting, setPresenting];
}
