// Opens the one skill dialog, in whichever window asks. Its code is loaded only then.

import { createApp } from "vue";
import { everyday } from "../common/shell";
import type { Applied, ChatId, SkillOrigin } from "../protocol";

export type FieldValues = Applied["filled"];

/** A place in a view from which a run can start. */
export interface Point {
  /** `null` for a free-form question. */
  skill: string | null;
  origin: SkillOrigin;
  fields: FieldValues;
  fill?: (values: Record<string, unknown>) => void;
}

/** The help points on the screen, so that a run opened from the list finds its form. */
export const points = new Set<() => Point>();

export function isFrom(origin: SkillOrigin, { origin: here }: Point): boolean {
  return origin.view === here.view && origin.note === here.note && (here.node ?? origin.node) === origin.node;
}

let closeOpenDialog: (() => void) | undefined;

export async function openDialog(props: { point?: Point; run?: ChatId }) {
  const { default: SkillDialog } = await import("./SkillDialog.vue");
  closeOpenDialog?.();
  const holder = document.body.appendChild(document.createElement("div"));
  const app = createApp(SkillDialog, { ...props, onClose: () => closeOpenDialog?.() });
  closeOpenDialog = () => {
    closeOpenDialog = undefined;
    app.unmount();
    holder.remove();
  };
  app.mount(holder);
}

/** Runs `/name words`. False if no skill has that name, since a message may start with a path. */
export async function runTyped(message: string, chat: ChatId | null, node: string | null): Promise<boolean> {
  const [, skill = "", text] = /^\/(\S+)\s*(.*)$/su.exec(message) ?? [];
  const { skills, broken } = await everyday({ type: "skills" });
  if (![...skills, ...broken].some(({ name }) => name === skill)) return false;
  const point = { skill, origin: { view: "The message box", chat, node, category: null, note: null }, fields: {} };
  const run = text ? await everyday({ type: "start_skill_run", ...point, text }) : undefined;
  await openDialog({ point, run });
  return true;
}
