// What the owner asks for in the chat window. The core decides whether it may happen.

import { ref } from "vue";
import { ask, everyday, openSettings } from "../../common/shell";
import type { Access, Ask, Category, Input, SettingsPage } from "../../protocol";
import { conversation, openChat, startNewChat } from "./conversation";
import { focusComposer } from "./layout";
import { pickedMode } from "./mode";
import { currentNode, overview } from "./overview";
import { pickedModel } from "./pinnedModel";
import { attempt } from "./toast";

/** Rises with every accepted request, which brings the conversation back to its end. */
export const requestsSent = ref(0);

let sending: Promise<unknown> = Promise.resolve();

export function requestFor(input: Input, node: string | null = null): Ask {
  const chat = conversation.id;
  return {
    place: chat ? { in: "chat", chat } : { in: conversation.temporary ? "new_temporary_chat" : "new_chat" },
    node: node ?? (chat ? null : (currentNode.value?.name ?? null)),
    input,
    mode: pickedMode.value,
    model: pickedModel.value,
  };
}

/** Requests go in order, so that two quick ones in a new chat do not start two chats. */
export function send(input: Input, node: string | null = null): Promise<void> {
  const sent = sending.then(async () => {
    const chat = conversation.id;
    const started = await ask(requestFor(input, node));
    pickedModel.value = undefined;
    requestsSent.value += 1;
    if (started && !chat && !conversation.id) await openChat(started);
  });
  sending = sent.catch(() => undefined);
  return sent;
}

/** For a button. It may vanish once pressed, so the focus moves on to the composer. */
export function act(input: Input, node: string | null = null) {
  focusComposer();
  return attempt(send(input, node));
}

export function retry() {
  return act({ kind: "again" });
}

export async function stop() {
  if (conversation.id) await attempt(everyday({ type: "stop", chat: conversation.id }));
}

export function newChat() {
  startNewChat();
  focusComposer();
}

export function toggleTemporary() {
  const wasTemporary = conversation.temporary;
  newChat();
  conversation.temporary = !wasTemporary;
}

export async function switchNode(node: string) {
  if (!(await attempt(everyday({ type: "use_node", node })))) return;
  await overview.reload();
  const { temporary } = conversation;
  newChat();
  conversation.temporary = temporary;
}

export function openCategory(node: string, category: Category, access: Access) {
  return attempt(everyday({ type: "open_category", node, category, access }));
}

export function openLink(url: string) {
  return attempt(everyday({ type: "open_link", url }));
}

export function showSettings(page: SettingsPage | null = null) {
  return attempt(openSettings(page));
}
