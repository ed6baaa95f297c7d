import type { ReactNode } from "react";
import type { LabProps } from "../../ui/link/link";
import { DesLab } from "./DesLab";

export default function SingleDesLab(props: LabProps): ReactNode {
  return <DesLab cipher="des" {...props} />;
}
