// What sets each grid of the core's `content` apart.

import { Clapperboard, FolderOpen, Images, Music, Podcast } from "@lucide/vue";
import type { Component } from "vue";
import type { ContentSort, MediaKind } from "../../../protocol";
import { type CellShape, EPISODE, PHOTO, POSTER, ROW } from "../browse/cells";

export type ContentGridName = "films" | "songs" | "podcasts" | "images" | "files";

interface GridDesign {
  title: string;
  /** What it counts. */
  noun: string;
  /** `null` shows every kind. */
  kind: MediaKind | null;
  icon: Component;
  shape: CellShape;
  /** The first is the usual one. */
  orders: Partial<Record<ContentSort, string>>;
  hint: string;
}

const [title, name, added, year, size] = ["Title", "Name", "Recently added", "Year", "Size"];

export const GRIDS: Record<ContentGridName, GridDesign> = {
  films: {
    title: "Films",
    noun: "film",
    kind: "film",
    icon: Clapperboard,
    shape: POSTER,
    orders: { title, added, year, size },
    hint: "Films on your node, its peers, IndeeHub and this computer appear here.",
  },
  songs: {
    title: "Music",
    noun: "shared song",
    kind: "song",
    icon: Music,
    shape: ROW,
    orders: { title, added, size },
    hint: "Songs that your node or its peers share appear here, with those that you bought.",
  },
  podcasts: {
    title: "Podcasts",
    noun: "episode",
    kind: "podcast",
    icon: Podcast,
    shape: EPISODE,
    orders: { added, title },
    hint: "Audio with the genre Podcast, or in a folder named Podcasts, appears here.",
  },
  images: {
    title: "Images",
    noun: "image",
    kind: "image",
    icon: Images,
    shape: PHOTO,
    orders: { added, title, size },
    hint: "Pictures on your node, its peers and this computer appear here.",
  },
  files: {
    title: "Files",
    noun: "file",
    kind: null,
    icon: FolderOpen,
    shape: ROW,
    orders: { name, added, size },
    hint: "Whatever your node and its peers share appears here.",
  },
};
