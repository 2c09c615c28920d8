import type { ToolInfo } from "../../protocol";

/** Reads that can be sent as they stand, taking from each category in turn. */
export function suggest(tools: ToolInfo[], count: number): ToolInfo[] {
  const usable = tools.filter((tool) => tool.category && !tool.write && !/\bAPP\b/.test(tool.example));
  const rank = (tool: ToolInfo) => usable.filter((other) => other.category === tool.category).indexOf(tool);
  return usable.toSorted((a, b) => Number(b.open) - Number(a.open) || rank(a) - rank(b)).slice(0, count);
}
