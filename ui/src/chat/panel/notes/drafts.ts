// Edits that are not saved yet. They outlive the panel, but stay in memory, since one may hold a secret.

import { reactive } from "vue";
import type { Note } from "../../../protocol";

export interface Draft {
  node: string;
  /** The note as it was when the edit began, or `undefined` for a new one. */
  base: Note | undefined;
  title: string;
  text: string;
}

const drafts = reactive(new Map<string, Draft>());
const keyOf = (node: string, note: Note | undefined) => `${note?.id ?? "new"}/${node}`;

export function isEdited({ base, title, text }: Draft): boolean {
  return title !== (base?.title ?? "") || text !== (base?.text ?? "");
}

/** Carries on with an edit that was left, or else begins from `note`. */
export function openDraft(node: string, note: Note | undefined): Draft {
  const left = drafts.get(keyOf(node, note));
  if (left && isEdited(left)) return left;
  const draft = reactive({ node, base: note, title: note?.title ?? "", text: note?.text ?? "" });
  drafts.set(keyOf(node, note), draft);
  return draft;
}

/** With no `node`, those of every node. */
export function unsavedDrafts(node?: string): Draft[] {
  return [...drafts.values()].filter((draft) => draft.node === (node ?? draft.node) && isEdited(draft));
}

/** Returns the way to bring it back. */
export function dropDraft(draft: Draft): () => void {
  const key = keyOf(draft.node, draft.base);
  drafts.delete(key);
  return () => drafts.set(key, draft);
}

/** What was typed while the save was on its way stays, as an edit of the saved note. */
export function settleDraft(draft: Draft, sent: Pick<Draft, "title" | "text">, saved: Note) {
  dropDraft(draft);
  if (draft.title === sent.title) draft.title = saved.title;
  if (draft.text === sent.text) draft.text = saved.text;
  draft.base = saved;
  drafts.set(keyOf(draft.node, saved), draft);
}

/** A note needs a title, so one that has none takes its first line. */
export function titleOf({ title, text }: Draft): string {
  const firstLine = text.trim().split("\n", 1)[0] ?? "";
  return title.trim() || firstLine.replace(/\s+/g, " ").slice(0, 200).trim() || "Untitled";
}
