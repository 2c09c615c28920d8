import { Laptop, Server } from "@lucide/vue";
import type { Component } from "vue";
import type { Badge, Link, NodeKind } from "../protocol";

export const LINK_BADGES: Record<Link, Badge> = {
  unknown: { text: "Not connected", tone: "neutral" },
  connecting: { text: "Connecting", tone: "busy" },
  online: { text: "Online", tone: "good" },
  offline: { text: "Offline", tone: "bad" },
  signed_out: { text: "Signed out", tone: "warning" },
  certificate_changed: { text: "Certificate changed", tone: "bad" },
  moved: { text: "Moved", tone: "warning" },
};

export const NODE_ICONS: Record<NodeKind, Component> = { archipelago: Server, this_computer: Laptop };

/** Its name in the middle of a sentence. */
export function nodeInSentence({ name, kind }: { name: string; kind: NodeKind }): string {
  return kind === "this_computer" ? "this computer" : name;
}
