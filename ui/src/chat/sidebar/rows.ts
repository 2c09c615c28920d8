import { formatDay, startOfDay } from "../../common/format";
import type { Chat } from "../../protocol";

export type ListedChat = Chat & { snippet?: string | null };

export interface Row {
  chat: ListedChat;
  /** Set on the first chat of each day. */
  heading?: () => string;
}

/** A heading is worded only when it is drawn: formatting thousands of dates would be slow. */
export function groupByDay(chats: ListedChat[], now: number): Row[] {
  let dayStart = Infinity;
  return chats.map((chat) => {
    const at = Math.min(chat.last_active, now);
    if (at >= dayStart) return { chat };
    dayStart = startOfDay(at);
    return { chat, heading: () => formatDay(at, now) };
  });
}
