import type { ReactNode } from "react";
import type { LabProps } from "../../ui/link/link";
import { DesLab } from "../des/DesLab";

export default function TripleDesLab(props: LabProps): ReactNode {
  return <DesLab cipher="3des" {...props} />;
}
