import type { ComponentType, ReactNode } from "react";
import type { LabProps } from "../../ui/link/link";
import type { Story } from "./story";
import { StoryLab } from "./StoryLab";

/** Loads one cipher's story, and makes a page of it. */
export async function loadStoryLab(cipher: string): Promise<{ default: ComponentType<LabProps> }> {
  const { story } = (await import(`./stories/${cipher}.tsx`)) as { story: Story };
  return { default: (lab): ReactNode => <StoryLab story={story} {...lab} /> };
}
