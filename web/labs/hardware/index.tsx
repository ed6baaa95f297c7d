import type { ReactNode } from "react";
import { Views } from "../../ui/layout/Views";
import type { LabProps } from "../../ui/link/link";
import { Core } from "./Core";
import { Platforms } from "./Platforms";
import { Chips, NetworkProcessors } from "./published";

const HEADING = { title: "Hardware", subtitle: "DES in silicon" };
const VIEWS = [
  { id: "core", label: "Clock by clock", View: Core },
  { id: "chips", label: "Area and power", View: Chips },
  { id: "ixp", label: "Network processors", View: NetworkProcessors },
  { id: "all", label: "Every platform", View: Platforms },
] as const;

export default function HardwareLab(lab: LabProps): ReactNode {
  return <Views lab={lab} heading={HEADING} views={VIEWS} />;
}
