import { type ReactNode, useRef, useState } from "react";
import type { Draft } from "../../engine/formats/draft";
import {
  CHANNEL_LIMIT,
  decodeSource,
  type MachineId,
  MACHINES,
  type ScheduleMode,
} from "../../engine/vliw";
import { acceptsDrop } from "../../ui/controls/FileButton";
import { Panels, Tabs } from "../../ui/controls/Tabs";
import { LabLayout } from "../../ui/layout/LabLayout";
import { type LabProps, LinkReader } from "../../ui/link/link";
import { Explanation } from "../../ui/text/Explanation";
import { DEFAULT_EFFORT, MOST_EFFORT, MOST_SEED } from "../pipeline/settings";
import { STANDARD_VIEWS } from "../pipeline/workbench/views";
import { Workbench } from "../pipeline/workbench/Workbench";
import { useCore } from "../shared/useCore";
import { CodeEditor, type KeptEditor } from "./CodeEditor";
import styles from "./editor.module.css";
import { ArgumentFields, MemoryAfter, ScheduleSummary } from "./panels";
import { Toolbar } from "./Toolbar";
import { argumentFields, useBuild } from "./useBuild";
import { useDraft } from "./useDraft";

const EDIT_TAB = { id: "edit", label: "Edit" };
const TABS = [EDIT_TAB, ...STANDARD_VIEWS];
const MAX_FILE_BYTES = 1 << 20;

async function readSource(file: File): Promise<{ source?: string; problem?: string }> {
  if (file.size > MAX_FILE_BYTES)
    return { problem: `${file.name} is larger than 1 MiB, which is the limit for a source file.` };
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) return { problem: `${file.name} could not be read.` };
  const source = decodeSource(new Uint8Array(bytes));
  if (source.includes("\0"))
    return { problem: `${file.name} is not a text file. Open linear assembly, usually named .sa.` };
  return { source: source.replace(/\r\n?/g, "\n") };
}

export default function EditorLab(lab: LabProps): ReactNode {
  const core = useCore();
  const link = new LinkReader(lab.params);
  const options = {
    machine: link.choice<MachineId>("machine", ["c62x", "c64x"]),
    mode: link.choice<ScheduleMode>("mode", ["overlapped", "packed", "serial"]),
    channels: link.integer("channels", 1, 1, CHANNEL_LIMIT),
    seed: link.integer("seed", 1, 0, MOST_SEED),
    effort: link.integer("effort", DEFAULT_EFFORT, 1, MOST_EFFORT),
  };
  const view = link.choice("view", [EDIT_TAB.id, ...STANDARD_VIEWS.map(({ id }) => id)]);
  const drafts = useDraft(core, lab);
  const { draft, edit } = drafts;
  const build = useBuild(drafts.settled, options);
  const { compilation, ran } = build;
  const kept: KeptEditor = useRef(undefined);
  const [fileProblem, setFileProblem] = useState<string>();

  function open(other: Draft): void {
    setFileProblem(undefined);
    drafts.open(other);
    lab.setParams({ view: undefined, channels: undefined });
  }

  async function openFile(file: File): Promise<void> {
    const { source, problem } = await readSource(file);
    if (source === undefined) setFileProblem(problem);
    else open({ source, arguments: {} });
  }

  const error = build.compileError ?? build.runError;
  const isEditing = view === EDIT_TAB.id;
  const frame = {
    title: "Your own loop",
    subtitle: "in linear assembly",
    inputs: (
      <Toolbar
        {...{ core, drafts, options }}
        compilation={build.search?.compilation}
        setParams={lab.setParams}
        onOpen={open}
        onFile={openFile}
      />
    ),
    problems: [...link.problems, drafts.problem, fileProblem, isEditing ? undefined : error].filter(
      (problem) => problem !== undefined,
    ),
  };
  const fields = compilation ? argumentFields(compilation, draft.arguments) : [];
  const panels = [
    {
      label: "Arguments",
      content: (
        <ArgumentFields
          fields={fields}
          onChange={(name, text) => edit({ arguments: { ...draft.arguments, [name]: text } })}
        />
      ),
    },
    {
      label: "Memory",
      content:
        ran && !error ? (
          <MemoryAfter {...ran} />
        ) : (
          <Explanation>Memory is shown after a run.</Explanation>
        ),
    },
  ];

  return (
    <div className={styles.page} aria-busy={build.busy} {...acceptsDrop(openFile)}>
      {ran && !isEditing ? (
        <Workbench
          {...frame}
          lab={lab}
          stale={error !== undefined}
          compilation={ran.compilation}
          run={ran.run}
          leadingTabs={[EDIT_TAB]}
          views={STANDARD_VIEWS}
          panels={panels.slice(1).map(({ label, content }) => ({ label, content: () => content }))}
        />
      ) : (
        <LabLayout
          {...frame}
          stage={
            <Tabs
              label="View"
              tabs={TABS}
              selected={view}
              onSelect={(id) => lab.setParams({ view: id })}
            >
              {isEditing ? (
                <CodeEditor
                  source={draft.source}
                  opening={drafts.opening}
                  machine={MACHINES[options.machine]}
                  kept={kept}
                  onChange={(source) => edit({ source })}
                />
              ) : (
                <Explanation>
                  {error
                    ? "There is nothing to show until the loop runs. Correct it under Edit."
                    : "Scheduling…"}
                </Explanation>
              )}
            </Tabs>
          }
          side={
            <Panels
              label="About this loop"
              panels={[
                {
                  label: "Schedule",
                  content: (
                    <ScheduleSummary
                      build={build}
                      onWatch={() => lab.setParams({ view: STANDARD_VIEWS[0].id })}
                    />
                  ),
                },
                ...panels,
              ]}
            />
          }
        />
      )}
    </div>
  );
}
