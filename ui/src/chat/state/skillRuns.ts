import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { ChatId } from "../../protocol";

export const skillRuns = createQuery(() => everyday({ type: "skill_runs" }));

export async function openSkillRun(run: ChatId) {
  const { openDialog } = await import("../../skills/dialog");
  await openDialog({ run });
}
