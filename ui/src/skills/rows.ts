// A result as the owner edits it.

import { shallowReactive } from "vue";
import type { SkillField, SkillRunView } from "../protocol";
import type { FieldValues } from "./dialog";

/** They outlast the dialog, and go when the result that they were made from does. */
const edits = new Map<string, { from: string; rows: FieldValues[] }>();

export function editedRows({ run, rows }: SkillRunView): FieldValues[] {
  const from = JSON.stringify(rows);
  const kept = edits.get(run.id);
  if (kept?.from === from) return kept.rows;
  const fresh = shallowReactive(rows.map((row) => shallowReactive({ ...row })));
  edits.set(run.id, { from, rows: fresh });
  return fresh;
}

export function isEdited(view: SkillRunView): boolean {
  return JSON.stringify(editedRows(view)) !== JSON.stringify(view.rows);
}

export function forgetEdits(run: string) {
  edits.delete(run);
}

export function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.join("\n");
  return ["string", "number", "boolean"].includes(typeof value) ? String(value) : "";
}

/** For the clipboard. A result of one field is its bare text. */
export function asText(fields: SkillField[], rows: FieldValues[]): string {
  const line = (row: FieldValues, { name, label }: SkillField) => {
    const text = valueText(row[name]);
    if (!text || fields.length === 1) return text;
    return `${label}:${text.includes("\n") ? "\n" : " "}${text}`;
  };
  const block = (row: FieldValues) => fields.flatMap((field) => line(row, field) || []).join("\n");
  return rows.map(block).join("\n\n");
}
