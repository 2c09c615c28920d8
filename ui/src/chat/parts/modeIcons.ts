import { BookOpen, Server, Sparkles, Telescope } from "@lucide/vue";
import type { Component } from "vue";
import type { Mode } from "../../protocol";

export const MODE_ICONS: Record<Mode, Component> = {
  auto: Sparkles,
  help: BookOpen,
  research: Telescope,
  system: Server,
};
