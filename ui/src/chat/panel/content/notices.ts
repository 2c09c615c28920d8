import type { ContentSource } from "../../../protocol";

/** The sources that the owner should hear of. A node that is away stands for all that is reached through it. */
export function notableSources(sources: ContentSource[]): ContentSource[] {
  // One that has a listing already is refreshed quietly, or the grid would jump at each visit.
  const notable = sources.filter(({ state, problem, listed_at }) =>
    state === "loading" ? listed_at === null : state !== "ready" || problem,
  );
  return notable.flatMap((source) => {
    const own = sources.filter(({ node, origin }) => node === source.node && origin === "node");
    const isAway = own.length > 0 && own.every(({ state }) => state === "unreachable");
    if (!isAway || source.state !== "unreachable") return source;
    return source === own[0] ? { ...source, name: source.node ?? source.name } : [];
  });
}
