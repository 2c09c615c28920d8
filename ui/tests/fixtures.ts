import type { Card, Chat, Message, Outcome, WriteState } from "../src/protocol";

export function chat(id: string, last_active: number): Chat {
  const native = {
    kind: "native",
    provider: null,
    turn_status: "idle",
    mode: "auto",
    context_tokens: 0,
    context_limit: 0,
    trimmed_before: null,
    pinned_model: null,
  } as const;
  return { id, title: id, agent: "skerry", model: null, summary: null, last_active, node: "attic", ...native };
}

export function request(id: number, text: string): Message {
  return { id, at: 0, role: "user", text, input: { kind: "text", text }, again: false };
}

export function step(id: number, sentence: string, card: Card | null, outcome: Outcome | null = "ok"): Message {
  return { id, at: 0, role: "tool", call: { tool: "app_restart", args: {} }, outcome, sentence, card };
}

export function reply(id: number, text: string): Message {
  return { id, at: 0, role: "reply", text, by: { kind: "instant" }, partial: false, notice: null };
}

export function receipt(state: WriteState, detail: string): Card {
  return {
    kind: "receipt",
    title: "Restart LND",
    node: "attic",
    actions: [],
    as_of: null,
    percent: null,
    state,
    detail,
    started_at: 0,
    ended_at: null,
  };
}
