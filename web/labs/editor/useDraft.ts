import { useEffect, useEffectEvent, useState } from "react";
import type { Core } from "../../engine/crypto/core";
import { InputError } from "../../engine/errors";
import {
  type Draft,
  packDraft,
  readDrafts,
  unpackDraft,
  writeDrafts,
} from "../../engine/formats/draft";
import { findKernel } from "../../engine/kernels";
import { required } from "../../engine/checked";
import type { LabProps } from "../../ui/link/link";
import { readStored, writeStored } from "../../ui/storage";
import { draftOf } from "./examples";

const STORAGE_KEY = "cipherscope.drafts";
const MOST_KEPT = 20;
const FIRST_EXAMPLE = "starter";
/** How long typing must pause before the loop is scheduled and the link rewritten. */
const PAUSE_MS = 450;

export interface DraftState {
  readonly draft: Draft;
  /** The draft as it was when typing last paused. */
  readonly settled: Draft;
  /** Changes whenever another draft is opened, but not when this one is edited. */
  readonly opening: number;
  /** The other drafts that this browser has kept, newest first. */
  readonly earlier: readonly Draft[];
  readonly problem: string | undefined;
  readonly edit: (change: Partial<Draft>) => void;
  readonly open: (draft: Draft) => void;
}

const isSame = (first: Draft, second: Draft): boolean =>
  JSON.stringify(first) === JSON.stringify(second);

/** Storage is read afresh each time, so that two tabs keep each other's drafts. */
function keep(draft: Draft, replaces?: Draft): boolean {
  const kept = readDrafts(readStored(STORAGE_KEY));
  if (!kept) return false;
  const others = kept.filter(
    (other) => !isSame(other, draft) && !(replaces && isSame(other, replaces)),
  );
  return writeStored(STORAGE_KEY, writeDrafts([draft, ...others].slice(0, MOST_KEPT)));
}

/** The link's draft, or the kernel that it names, or the latest one kept, or the first example. */
function arriving(
  core: Core,
  { draft, from }: LabProps["params"],
): { draft: Draft; problem?: string } {
  const usual = (): Draft =>
    readDrafts(readStored(STORAGE_KEY))?.[0] ??
    draftOf(core, required(findKernel(FIRST_EXAMPLE), "the first example"));
  try {
    if (draft !== undefined) return { draft: unpackDraft(draft) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { draft: usual(), problem: error.message };
  }
  const kernel = findKernel(from ?? "");
  if (kernel) return { draft: draftOf(core, kernel) };
  return {
    draft: usual(),
    problem: from && `There is no built-in loop called “${from.slice(0, 40)}”.`,
  };
}

/** The draft being edited. Opening another never writes over it: each has its own place in storage. */
export function useDraft(core: Core, lab: LabProps): DraftState {
  const arrive = (opening: number) => {
    const arrival = arriving(core, lab.params);
    return { ...arrival, settled: arrival.draft, opening, revision: lab.revision };
  };
  const [state, setState] = useState(() => arrive(0));
  if (state.revision !== lab.revision) setState(arrive(state.opening + 1));
  const { draft, settled } = state;

  const settle = useEffectEvent(() => {
    setState((before) => ({ ...before, settled: draft }));
    lab.setParams({ draft: packDraft(draft), from: undefined, step: undefined, op: undefined });
  });
  useEffect(() => {
    if (draft === settled) return;
    const timer = setTimeout(settle, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft, settled]);

  function show(next: Draft, replaces: Draft | undefined, opening: number): void {
    const problem = keep(next, replaces)
      ? undefined
      : "This browser is not keeping drafts. The link still holds this one.";
    setState({ ...state, draft: next, opening, problem });
    // Until the pause, the link would be out of date; without it a reload takes the kept draft.
    if (!problem && (lab.params.draft ?? lab.params.from) !== undefined)
      lab.setParams({ draft: undefined, from: undefined });
  }

  return {
    ...state,
    problem: state.problem,
    earlier: (readDrafts(readStored(STORAGE_KEY)) ?? []).filter((other) => !isSame(other, draft)),
    edit: (change) => show({ ...draft, ...change }, draft, state.opening),
    open: (other) => show(other, undefined, state.opening + 1),
  };
}
