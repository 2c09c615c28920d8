// What a node's tile makes of its two reads, each of which may be missing, failed or old.

import { plural } from "../../../common/format";
import type { AppTile, Card, ErrorCode, Link, Problem } from "../../../protocol";

export interface Read {
  data: Card | undefined;
  problem: Problem | undefined;
}

const LINK_OF_PROBLEM: Partial<Record<ErrorCode, Link>> = {
  offline: "offline",
  signed_out: "signed_out",
  certificate_changed: "certificate_changed",
  moved: "moved",
};

/** A read knows better than the live link, which not every node has. */
export function linkSeen(link: Link, reads: Read[]): Link {
  if (reads.some(({ data }) => data?.as_of === null)) return "online";
  const fault = reads.map(({ problem }) => problem && LINK_OF_PROBLEM[problem.code]).find(Boolean);
  if (fault) return fault;
  return lastKnownAt(reads) === undefined ? link : "offline";
}

/** The age of the oldest thing shown. */
export function lastKnownAt(reads: Read[]): number | undefined {
  const times = reads.flatMap(({ data }) => data?.as_of ?? []);
  return times.length ? Math.min(...times) : undefined;
}

export function summarizeApps(apps: AppTile[]) {
  const running = apps.filter(({ state }) => state === "running").length;
  return {
    text: apps.length ? `${running} of ${plural(apps.length, "app")} running` : "No apps",
    unwell: apps.filter(({ status }) => status.tone === "bad" || status.tone === "warning"),
    updates: apps.filter(({ update }) => update).length,
  };
}
