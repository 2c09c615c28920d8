// Saves drafts one at a time, and all of them before Skerry quits.

import { watch } from "vue";
import { asProblem, everyday, reportUnsaved } from "../../../common/shell";
import { attempt } from "../../state/toast";
import { type Draft, isEdited, settleDraft, titleOf, unsavedDrafts } from "./drafts";

let saving: Promise<unknown> = Promise.resolve();

/** It waits for the save before it, or a new note would be made twice. */
export function saveDraft(draft: Draft, redact: boolean): Promise<void> {
  const saved = saving.then(() => send(draft, redact));
  saving = saved.catch(() => undefined);
  return saved;
}

export const savesEnded = () => saving;

async function send(draft: Draft, redact: boolean) {
  if (!isEdited(draft)) return;
  const sent = { title: draft.title, text: draft.text };
  const note = { title: titleOf(draft), text: draft.text, redact };
  const put = (id: number | null) => everyday({ type: "save_note", node: draft.node, draft: { id, ...note } });
  // A note that was deleted meanwhile is saved as a new one.
  const saved = await put(draft.base?.id ?? null).catch((error: unknown) =>
    asProblem(error).code === "not_found" ? put(null) : Promise.reject(error),
  );
  // The core trims a title, which must not take the space from under the owner's cursor.
  settleDraft(draft, sent, sent.title.trim() === saved.title ? { ...saved, title: sent.title } : saved);
}

watch(
  () => unsavedDrafts().length > 0,
  (unsaved) => attempt(reportUnsaved(unsaved)),
);
// The shell sends this. It is too late to ask about a secret, and the rest of the note is worth keeping.
addEventListener("quitting", () => unsavedDrafts().forEach((draft) => void attempt(saveDraft(draft, true))));
