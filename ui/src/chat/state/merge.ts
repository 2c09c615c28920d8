// Folds the core's updates into what the window holds. Nothing here changes its arguments.

import type { Chat, Event, Message, Phase } from "../../protocol";

export interface Turn {
  phase: Phase | null;
  status: string;
  /** A model's reply so far, until it arrives as a message. */
  streamed: string;
}

export const NEW_TURN: Turn = { phase: null, status: "", streamed: "" };

/** `undefined` means that no turn is running. */
export function advanceTurn(turn: Turn | undefined, event: Event): Turn | undefined {
  const current = turn ?? NEW_TURN;
  switch (event.type) {
    case "status":
      return { ...current, phase: event.phase, status: event.text };
    case "token":
      return { ...current, streamed: current.streamed + event.text };
    case "tool_call":
      return { ...current, streamed: "" };
    case "tool_result":
    case "card":
    case "question":
      return turn;
    case "done":
    case "error":
      return undefined;
  }
}

/** Oldest first. An incoming message replaces the one with its id. */
export function mergeMessages(held: Message[], incoming: Message[]): Message[] {
  return mergeById(held, incoming).sort((a, b) => a.id - b.id);
}

/** Most recently active first. */
export function mergeChats(held: Chat[], incoming: Chat[]): Chat[] {
  return mergeById(held, incoming).sort((a, b) => b.last_active - a.last_active);
}

function mergeById<Item extends { id: unknown }>(held: Item[], incoming: Item[]): Item[] {
  return [...new Map([...held, ...incoming].map((item) => [item.id, item])).values()];
}
