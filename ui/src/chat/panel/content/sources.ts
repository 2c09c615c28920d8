import { BadgeCheck, Laptop, Layers, Popcorn, Server, UserRound, UsersRound } from "@lucide/vue";
import type { Component } from "vue";
import type { Badge, ContentOrigin, ContentQuery, ContentSource, SourceState } from "../../../protocol";
import type { MenuItem } from "../../parts/menu";
import { closedSources } from "../browse/access";

export type SourceFilter = Pick<ContentQuery, "origin" | "source">;

export const ALL_SOURCES: SourceFilter = { origin: null, source: null };

export const ORIGINS: Record<ContentOrigin, { label: string; icon: Component }> = {
  local: { label: "This computer", icon: Laptop },
  node: { label: "My nodes", icon: Server },
  owned: { label: "Owned", icon: BadgeCheck },
  indeehub: { label: "IndeeHub", icon: Popcorn },
  peer: { label: "Peers", icon: UsersRound },
};

const TROUBLES: Record<SourceState, Badge | undefined> = {
  ready: undefined,
  loading: { text: "Loading", tone: "busy" },
  unreachable: { text: "Unreachable", tone: "warning" },
  failed: { text: "Failed", tone: "bad" },
};

export function iconOfSource({ origin }: ContentSource): Component {
  return origin === "peer" ? UserRound : ORIGINS[origin].icon;
}

export function passes(source: ContentSource, filter: SourceFilter): boolean {
  return (filter.origin ?? source.origin) === source.origin && (filter.source ?? source.id) === source.id;
}

/** Each origin, then each peer by itself. */
export function sourceMenu(sources: ContentSource[], chosen: SourceFilter, choose: (filter: SourceFilter) => void) {
  const choice = (label: string, icon: Component, filter: SourceFilter): MenuItem => {
    const within = sources.filter((source) => passes(source, filter));
    // One file may be in several sources, so only one source's count is exact.
    const count = within.length === 1 ? within[0]?.items.toLocaleString("en") : undefined;
    // A source that has not answered must not read as an empty one.
    const trouble = within.every(({ state }) => state !== "ready") && within[0] && TROUBLES[within[0].state];
    return {
      label,
      icon,
      checked: filter.origin === chosen.origin && filter.source === chosen.source,
      badge: trouble || (count ? { text: count, tone: "neutral" } : undefined),
      run: () => choose(filter),
    };
  };
  const origins = (Object.keys(ORIGINS) as ContentOrigin[]).filter(
    (origin) => origin === chosen.origin || sources.some((source) => source.origin === origin),
  );
  return [
    { ...choice("All sources", Layers, ALL_SOURCES), badge: undefined },
    ...origins.map((origin) => choice(ORIGINS[origin].label, ORIGINS[origin].icon, { origin, source: null })),
    ...sources
      .filter(({ origin }) => origin === "peer")
      .map((peer, index) => ({ ...choice(peer.name, UserRound, { origin: null, source: peer.id }), apart: !index })),
    ...closedSources(),
  ];
}
