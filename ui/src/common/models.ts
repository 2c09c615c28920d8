import { Cloud, Cpu, Server } from "@lucide/vue";
import type { Component } from "vue";
import type { Badge, Provider } from "../protocol";

export const PROVIDER_TITLES: Record<Provider, string> = {
  ollama: "Ollama",
  "llama-server": "Built in",
  node: "Node’s Ollama",
  openai: "OpenAI-compatible",
  claude: "Claude",
  routstr: "Paid in ecash",
};

interface Whereabouts {
  icon: Component;
  badge: Badge;
  /** Ends a sentence about the model. */
  phrase: string;
}

/** Where a model runs, which decides what it may be sent. */
export function whereabouts(provider: string, local: boolean): Whereabouts {
  if (!local) return { icon: Cloud, badge: { text: "Cloud", tone: "warning" }, phrase: "in the cloud" };
  return provider === "node"
    ? { icon: Server, badge: { text: "Node", tone: "busy" }, phrase: "on your node" }
    : { icon: Cpu, badge: { text: "Local", tone: "good" }, phrase: "on this computer" };
}
