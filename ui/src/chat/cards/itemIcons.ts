import {
  ArrowDownLeft,
  ArrowUpRight,
  BookOpen,
  Cpu,
  Disc3,
  FileText,
  Film,
  Folder,
  Globe,
  Image,
  MessageSquare,
  MicVocal,
  Music,
  NotebookPen,
  Package,
  Server,
  SlidersHorizontal,
  Zap,
} from "@lucide/vue";
import type { Component } from "vue";
import type { Icon } from "../../protocol";

export const ITEM_ICONS: Record<Icon, Component> = {
  album: Disc3,
  app: Package,
  artist: MicVocal,
  channel: Zap,
  file: FileText,
  film: Film,
  folder: Folder,
  image: Image,
  incoming: ArrowDownLeft,
  manual: BookOpen,
  message: MessageSquare,
  model: Cpu,
  node: Server,
  note: NotebookPen,
  outgoing: ArrowUpRight,
  setting: SlidersHorizontal,
  track: Music,
  web: Globe,
};

export const ITEM_TONES: Partial<Record<Icon, "good" | "accent">> = { incoming: "good", folder: "accent" };
