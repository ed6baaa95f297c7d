import { useEffect, useState } from "react";

export interface Settled<Value> {
  /** The last value that arrived. It stays while the next is on its way, so nothing flickers. */
  readonly value?: Value;
  readonly error?: string;
  /** False while `value` belongs to an earlier promise. */
  readonly current: boolean;
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** Follows a promise, which the caller memoises. */
export function useSettled<Value>(promise: Promise<Value> | undefined): Settled<Value> {
  const [state, setState] = useState<{ value?: Value; error?: string; from?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    promise?.then(
      (value) => wanted && setState({ value, from: promise }),
      (error) =>
        wanted && setState(({ value }) => ({ value, error: messageOf(error), from: promise })),
    );
    return () => {
      wanted = false;
    };
  }, [promise]);
  const answered = promise !== undefined && state.from === promise;
  const error = answered ? state.error : undefined;
  return { value: state.value, error, current: answered && error === undefined };
}
