import { proxy } from "comlink";
import { useEffect, useRef, useState } from "react";
import type { Compilation, SearchProgress } from "../../../engine/vliw";
import type { Improvement } from "../../../figures/pipeline/SearchChart";
import { startScheduler } from "./client";
import { messageOf } from "./useSettled";
import type { SearchNews, SearchRequest } from "./worker";

export interface SearchState {
  readonly request: SearchRequest;
  readonly status: "running" | "finished" | "cancelled" | "failed";
  /** The best so far. */
  readonly compilation?: Compilation;
  readonly progress?: SearchProgress;
  readonly improvements: readonly Improvement[];
  readonly error?: string;
}

export interface Search extends SearchState {
  /** Stops the worker, and keeps the best schedule so far. */
  readonly cancel: () => void;
}

/** Progress is drawn no more often than this, which leaves the page time for everything else. */
const PROGRESS_INTERVAL_MS = 80;

const begun = (request: SearchRequest): SearchState => ({
  request,
  status: "running",
  improvements: [],
});

function withResult(state: SearchState, compilation: Compilation): SearchState {
  const ii = compilation.loops[0]?.schedule.ii;
  const isNew = ii !== undefined && ii !== state.improvements.at(-1)?.ii;
  const found = isNew ? [{ moves: compilation.moves, ii }] : [];
  return { ...state, compilation, improvements: [...state.improvements, ...found] };
}

/** Runs a search in a worker of its own for as long as `request` (memoised) stays the same. */
export function useSearch(request: SearchRequest | undefined): Search | undefined {
  const [state, setState] = useState<SearchState>();
  const cancel = useRef<() => void>(undefined);

  useEffect(() => {
    if (!request) return;
    const scheduler = startScheduler();
    let latest = begun(request);
    let progressDrawn = 0;
    let over = false;

    function publish(next: SearchState): void {
      if (over) return;
      latest = next;
      over = next.status !== "running";
      if (over) scheduler.stop();
      setState(next);
    }

    function hear(news: SearchNews): void {
      if ("improved" in news) return publish(withResult(latest, news.improved));
      if (performance.now() - progressDrawn < PROGRESS_INTERVAL_MS) return;
      progressDrawn = performance.now();
      publish({ ...latest, progress: news.progress });
    }

    cancel.current = () => publish({ ...latest, status: "cancelled" });
    scheduler
      .ask((remote) => remote.search(request, proxy(hear)))
      .then(
        (compilation) => publish({ ...withResult(latest, compilation), status: "finished" }),
        (error) => publish({ ...latest, status: "failed", error: messageOf(error) }),
      );
    return () => {
      over = true;
      scheduler.stop();
    };
  }, [request]);

  if (!request) return undefined;
  const shown = state?.request === request ? state : begun(request);
  return { ...shown, cancel: () => cancel.current?.() };
}
