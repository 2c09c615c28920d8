// The sidebar's chats, read a page at a time, and what the owner can do to one.

import { shallowReactive } from "vue";
import { asProblem, everyday, saveChat } from "../../common/shell";
import { type Chat, type ChatId, type ExportFormat, type Problem, TEMPORARY_PREFIX } from "../../protocol";
import { mergeChats } from "./merge";
import { attempt, toast } from "./toast";

const PAGE = 100;

export const chats = shallowReactive({
  /** `undefined` until the first page has come. */
  list: undefined as Chat[] | undefined,
  more: false,
  problem: undefined as Problem | undefined,
});

let reading = Promise.resolve();
let wantsMore = false;

export function reloadChats() {
  return readPage(() => []);
}

export async function loadMoreChats() {
  if (!chats.more || wantsMore) return;
  wantsMore = true;
  await readPage(() => chats.list ?? []);
  wantsMore = false;
}

export function putChat(chat: Chat) {
  if (chat.id.startsWith(TEMPORARY_PREFIX)) return;
  afterReading((list) => {
    // A chat beyond the pages read so far would shift the next page's offset past unread ones.
    const beyond = chats.more && chat.last_active < (list.at(-1)?.last_active ?? 0);
    return beyond ? list : mergeChats(list, [chat]);
  });
}

export function dropChat(id: ChatId) {
  afterReading((list) => list.filter((chat) => chat.id !== id));
}

export async function renameChat(chat: Chat, title: string) {
  if (title && title !== chat.title) await attempt(everyday({ type: "rename_chat", chat: chat.id, title }));
}

export async function deleteChat({ id: chat, title }: Pick<Chat, "id" | "title">, verb = "Deleted") {
  if (!(await attempt(everyday({ type: "delete_chat", chat })))) return;
  toast.value = {
    text: `${verb} “${title}”`,
    undo: () => everyday({ type: "undo_chat_change", chat, change: "deleted" }),
  };
}

export function exportChat(chat: Chat, format: ExportFormat) {
  return attempt(
    saveChat(chat.id, format).then((saved) => {
      if (saved) toast.value = { text: `Exported “${chat.title}”` };
    }),
  );
}

function readPage(kept: () => Chat[]) {
  return (reading = reading.then(async () => {
    try {
      const page = await everyday({ type: "chats", offset: kept().length, limit: PAGE });
      Object.assign(chats, { list: mergeChats(kept(), page), more: page.length === PAGE, problem: undefined });
    } catch (error) {
      chats.problem = asProblem(error);
    }
  }));
}

/** A page that is on its way may be older than an update, so the update waits for it. */
function afterReading(change: (list: Chat[]) => Chat[]) {
  reading = reading.then(() => {
    chats.list &&= change(chats.list);
  });
}
