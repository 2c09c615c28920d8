import type { Category } from "../../protocol";
import { nodes } from "../state/overview";

export function withheldSentence(categories: Category[]): string {
  const grants = nodes.value.flatMap((node) => node.grants);
  const titles = categories.map((closed) => grants.find(({ category }) => category === closed)?.title ?? closed);
  return `Hidden, because it draws on what is closed now: ${titles.join(", ")}.`;
}
