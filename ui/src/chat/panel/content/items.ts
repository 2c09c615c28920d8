import { everyday } from "../../../common/shell";
import type { ContentItem, ContentQuery, ContentSource, Playable, ResumePoint } from "../../../protocol";

/** An item with the place that listed it. */
export interface Entry extends ContentItem {
  from: ContentSource | undefined;
  /** Where a podcast was left. */
  resume: ResumePoint | undefined;
}

/** Undefined for what is locked, or has no stream. */
export function playableOf({ media, price, kind, title, artist, album, file_name }: ContentItem): Playable | undefined {
  return media && price.state !== "locked" ? { media, kind, title, artist, album, file_name } : undefined;
}

export async function readEntries(query: Partial<ContentQuery>) {
  const everything = {
    node: null,
    kind: null,
    text: "",
    origin: null,
    source: null,
    sort: "title",
    offset: 0,
    limit: 500,
  } as const;
  const page = await everyday({ type: "content", query: { ...everything, ...query } });
  const podcasts = page.items.flatMap(({ kind, media }) => (kind === "podcast" && media ? media : []));
  const points = podcasts.length ? await everyday({ type: "resume_points", media: podcasts }) : [];
  const items = page.items.map((item): Entry => ({
    ...item,
    from: page.sources.find(({ id }) => id === item.source),
    resume: (item.media && points[podcasts.indexOf(item.media)]) ?? undefined,
  }));
  return { ...page, items };
}
