import type { ToolInfo } from "../../protocol";

/** Reads whose example suits any node, the most telling first. */
const STARTERS = [
  "health_check",
  "apps_list",
  "bitcoin_status",
  "wallet_balance",
  "system_status",
  "network_status",
  "files_list",
  "disk_status",
  "notes_search",
  "lightning_channels",
  "app_catalog",
  "peers_list",
  "system_processes",
  "models_list",
];

/** What is open comes first, taking from each category in turn. */
export function suggest(tools: ToolInfo[], count: number): ToolInfo[] {
  const usable = STARTERS.flatMap((starter) => tools.filter(({ name }) => name === starter));
  const rank = (tool: ToolInfo) => usable.filter((other) => other.category === tool.category).indexOf(tool);
  return usable.toSorted((a, b) => Number(b.open) - Number(a.open) || rank(a) - rank(b)).slice(0, count);
}
