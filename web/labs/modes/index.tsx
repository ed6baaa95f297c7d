import type { ComponentType, ReactNode } from "react";
import { Tabs } from "../../ui/controls/Tabs";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Compare } from "./compare/Compare";
import { Channels } from "./experiments/Channels";
import { Damage } from "./experiments/Damage";
import { ForgedMac } from "./experiments/ForgedMac";
import { PaddingOracle } from "./experiments/PaddingOracle";
import { PredictableIv } from "./experiments/PredictableIv";
import { Price } from "./experiments/Price";
import { Reuse } from "./experiments/Reuse";
import { Waits } from "./experiments/Waits";
import styles from "./lab.module.css";
import { Pictures } from "./pictures/Pictures";
import { Report } from "./report/Report";
import { VIEW_DEFAULTS, VIEW_IDS, type ViewId, VIEWS } from "./views";

const PAGES: Record<ViewId, ComponentType<LabProps>> = {
  diagrams: Compare,
  pictures: Pictures,
  damage: Damage,
  reuse: Reuse,
  iv: PredictableIv,
  oracle: PaddingOracle,
  mac: ForgedMac,
  waits: Waits,
  channels: Channels,
  price: Price,
  report: Report,
};

export default function ModesLab(lab: LabProps): ReactNode {
  const view = new LinkReader(lab.params).choice("view", VIEW_IDS);
  const Page = PAGES[view];
  const open = (id: ViewId): void =>
    lab.setParams({ ...VIEW_DEFAULTS, view: id === VIEW_IDS[0] ? undefined : id });
  return (
    <div className={styles.page} data-view={view}>
      <Tabs label="Experiments" tabs={VIEWS} selected={view} onSelect={open}>
        <Page {...lab} />
      </Tabs>
    </div>
  );
}
