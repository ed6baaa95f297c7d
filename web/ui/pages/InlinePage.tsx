import {
  type ComponentType,
  createContext,
  type ReactNode,
  Suspense,
  use,
  useCallback,
  useState,
} from "react";
import { changed, type LabProps, type ParamChange, readLink } from "../link/link";
import { Explanation } from "../text/Explanation";

export interface Page {
  readonly path: string;
  readonly title: string;
  readonly Page: ComponentType<LabProps>;
}

/** The shell lists its pages here, so that a lesson or a deck can show any of them. */
export const PagesContext = createContext<readonly Page[]>([]);

interface InlinePageProps {
  /** Such as "/cipher/des?step=3". Give the component a `key` to start it again on another. */
  link: string;
  /** Drawn after the page, with the link to what it now shows. */
  children?: (path: string, params: LabProps["params"]) => ReactNode;
}

/** A page inside another. Its state is its own, and never reaches the address. */
export function InlinePage({ link, children }: InlinePageProps): ReactNode {
  const [{ path, params, revision }, setState] = useState({ ...readLink(link), revision: 0 });
  const setParams = useCallback(
    (change: ParamChange) => setState((old) => ({ ...old, params: changed(old.params, change) })),
    [],
  );
  const loadParams = useCallback(
    (change: ParamChange) =>
      setState((old) => ({
        ...old,
        params: changed(old.params, change),
        revision: old.revision + 1,
      })),
    [],
  );
  const page = use(PagesContext).find((each) => each.path === path);
  if (!page)
    return (
      <Explanation>
        <p role="alert">There is no page at {path.slice(0, 80)}.</p>
      </Explanation>
    );
  return (
    <>
      <Suspense fallback={<Explanation>Loading…</Explanation>}>
        <page.Page {...{ params, setParams, loadParams, revision }} />
      </Suspense>
      {children?.(path, params)}
    </>
  );
}
