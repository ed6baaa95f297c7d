import { type ReactNode, useMemo } from "react";
import type { PaperKernel } from "../../../engine/kernels/papers/catalogue";
import { exampleHex } from "../../../engine/kernels/papers/examples";
import { recipeOf } from "../../../engine/kernels/papers/programs";
import { LabLayout } from "../../../ui/layout/LabLayout";
import { type LabProps, LinkReader, linkTo } from "../../../ui/link/link";
import { Explanation } from "../../../ui/text/Explanation";
import { type BlockExamples, useBlockInputs } from "../../shared/BlockInputs";
import { useCore } from "../../shared/useCore";
import { useSearch } from "../scheduling/useSearch";
import { useSearchRequest } from "../scheduling/useSearchRequest";
import { useSettled } from "../scheduling/useSettled";
import { readTuning } from "../settings";
import { WhatIf } from "../WhatIf";
import { Workbench } from "../workbench/Workbench";
import { Banner } from "./Banner";
import { fetchRun } from "./client";
import { PaperInputs } from "./PaperInputs";
import { machineOf, readMemory, readProgram } from "./link";
import { PaperResult } from "./remarks";
import { paperViews } from "./views";
import { ocbOpening } from "./opening";

const HEADING = { title: "Pipeline", subtitle: "the papers, rerun" };
const AES_KEY_SIZES = [16];

/** The same plain data keeps the same identity, so that stepping does not start the run again. */
function useStable<Data>(data: Data): Data {
  const text = JSON.stringify(data);
  return useMemo(() => JSON.parse(text) as Data, [text]);
}

/** The pipeline lab with one of the papers' programs open. */
export default function PaperLab({
  lab,
  kernel,
}: {
  lab: LabProps;
  kernel: PaperKernel;
}): ReactNode {
  const { params, setParams } = lab;
  const link = new LinkReader(params);
  const info = useCore().cipher(kernel.cipher);
  // The AES kernel has ten rounds, as in the papers.
  const cipher = kernel.cipher === "aes" ? { ...info, keySizes: AES_KEY_SIZES } : info;
  const example: BlockExamples = [{ title: "The scoreboard’s", ...exampleHex(kernel.cipher) }];
  const blocks = useBlockInputs(lab, link, cipher, example);
  const program = useStable(readProgram(kernel, link, blocks.direction));
  const memory = useStable(readMemory(program, link));
  const asked = readTuning(params, link, machineOf(program));
  // OCB's switches stand where the control for the iterations would.
  const isFixed = program.kind === "ocb" && asked.mode !== "overlapped";
  if (isFixed) link.reject("mode", "overlapped for OCB", "overlapped");
  const tuning = isFixed ? { ...asked, mode: "overlapped" as const } : asked;
  const { source, channels } = useMemo(() => recipeOf(program), [program]);

  const search = useSearch(useSearchRequest(source, channels, tuning));
  const [found, mode, key, block] = [
    search?.compilation,
    tuning.mode,
    blocks.key.bytes,
    blocks.block.bytes,
  ];
  // Until a search has its first schedule, the picture stays as it was.
  const waits = search?.status === "running" && !found;
  const settled = useSettled(
    useMemo(
      () =>
        waits ? undefined : fetchRun({ program, mode, memory, secrets: { key, block }, found }),
      [waits, program, mode, memory, key, block, found],
    ),
  );
  const { value: shown, current } = settled;
  const error = settled.error ?? search?.error;
  const opening = useMemo(
    () =>
      shown?.program.kind === "ocb"
        ? ocbOpening(shown.compilation, shown.run.records, shown.program.channels > 1)
        : undefined,
    [shown],
  );

  const frame = {
    ...HEADING,
    inputs: <PaperInputs {...{ kernel, program, blocks, setParams }} />,
    problems: error ? [...link.problems, error] : link.problems,
    stale: blocks.stale || error !== undefined,
  };
  if (!shown) {
    const way = <a href={linkTo("/pipeline", { kernel: kernel.id })}>Open the worked example</a>;
    const waiting = <span role="status">{waits ? "Searching…" : "Simulating…"}</span>;
    return <LabLayout {...frame} stage={<Explanation>{error ? way : waiting}</Explanation>} />;
  }

  return (
    <Workbench
      {...frame}
      lab={lab}
      compilation={shown.compilation}
      run={shown.run}
      opening={opening}
      views={paperViews({ kernel, shown, memory, tuning, search, setParams })}
      banner={<Banner {...{ program, shown, tuning, search, current, setParams }} />}
      panels={[
        {
          label: "What if",
          content: (bench) => <WhatIf bench={bench} settings={tuning} setParams={setParams} />,
        },
      ]}
      result={<PaperResult shown={shown} />}
    />
  );
}
