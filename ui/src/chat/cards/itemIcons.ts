import {
  ArrowDownLeft,
  ArrowUpRight,
  Cpu,
  FileText,
  Folder,
  Globe,
  MessageSquare,
  NotebookPen,
  Package,
  Server,
  SlidersHorizontal,
  Zap,
} from "@lucide/vue";
import type { Component } from "vue";
import type { Icon } from "../../protocol";

export const ITEM_ICONS: Record<Icon, Component> = {
  app: Package,
  channel: Zap,
  file: FileText,
  folder: Folder,
  incoming: ArrowDownLeft,
  message: MessageSquare,
  model: Cpu,
  node: Server,
  note: NotebookPen,
  outgoing: ArrowUpRight,
  setting: SlidersHorizontal,
  web: Globe,
};

export const ITEM_TONES: Partial<Record<Icon, "good" | "accent">> = { incoming: "good", folder: "accent" };
