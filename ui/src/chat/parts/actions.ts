import {
  Activity,
  CircleArrowUp,
  CirclePlay,
  CircleStop,
  ExternalLink,
  RotateCw,
  ScrollText,
  Stethoscope,
  Undo2,
} from "@lucide/vue";
import type { Component } from "vue";
import type { Action } from "../../protocol";

const TOOL_ICONS: Record<string, Component> = {
  app_open: ExternalLink,
  app_logs: ScrollText,
  app_status: Activity,
  app_diagnose: Stethoscope,
  app_update: CircleArrowUp,
  app_start: CirclePlay,
  app_stop: CircleStop,
  app_restart: RotateCw,
};

export function toolOf({ input }: Action): string {
  return input.kind === "call" ? input.call.tool : "";
}

export function iconOf(action: Action): Component | undefined {
  return action.label === "Undo" ? Undo2 : TOOL_ICONS[toolOf(action)];
}
