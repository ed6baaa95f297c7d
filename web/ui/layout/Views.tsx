import { type ComponentType, type ReactNode, useEffect, useRef } from "react";
import { type LabProps, LinkReader } from "../link/link";
import type { ViewProps } from "./TabbedLab";

export interface LabView {
  /** Public: `view=` names it. */
  readonly id: string;
  readonly label: string;
  readonly View: ComponentType<ViewProps>;
}

interface ViewsProps extends Pick<ViewProps, "heading"> {
  lab: LabProps;
  /** The first is where the lab opens. */
  views: readonly [LabView, ...LabView[]];
}

/** Shows the view that the link asks for. */
export function Views({ lab, heading, views }: ViewsProps): ReactNode {
  const link = new LinkReader(lab.params);
  const [first, ...others] = views;
  const view = link.choice("view", [first.id, ...others.map(({ id }) => id)]);
  const { View } = others.find(({ id }) => id === view) ?? first;

  // Each view draws its own tabs, so the one that was pressed has gone, and the focus with it.
  const shown = useRef(view);
  useEffect(() => {
    if (shown.current !== view && document.activeElement === document.body)
      document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus();
    shown.current = view;
  }, [view]);

  return <View {...{ lab, link, heading, view }} tabs={views} />;
}
