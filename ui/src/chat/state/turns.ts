// The running turn of every chat, whichever door began it.

import { shallowReactive } from "vue";
import type { Chat, ChatId, Event, Message } from "../../protocol";
import { advanceTurn, NEW_TURN, type Turn } from "./merge";

export const turns = shallowReactive(new Map<ChatId, Turn>());

export function followEvent(chat: ChatId, event: Event) {
  const turn = advanceTurn(turns.get(chat), event);
  if (turn) turns.set(chat, turn);
  else turns.delete(chat);
}

export function followMessage(chat: ChatId, message: Message) {
  const turn = turns.get(chat);
  if (turn && message.role === "reply") turns.set(chat, { ...turn, streamed: "" });
}

/** Covers a turn whose first or last event this window never heard. */
export function followChat(chat: Chat) {
  if (chat.kind !== "native" || chat.turn_status !== "running") turns.delete(chat.id);
  else if (!turns.has(chat.id)) turns.set(chat.id, NEW_TURN);
}
