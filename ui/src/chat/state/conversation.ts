// The open chat. Only its latest messages are held; earlier ones are read as the owner scrolls up.

import { computed, shallowReactive } from "vue";
import { asProblem, everyday } from "../../common/shell";
import { type Chat, type ChatId, type Message, type Problem, TEMPORARY_PREFIX } from "../../protocol";
import { mergeMessages } from "./merge";
import { currentNode, findNode } from "./overview";
import { attempt } from "./toast";
import { followChat, turns } from "./turns";

const PAGE = 40;
const MOST_HELD_AT_BOTTOM = 3 * PAGE;

const blank = () => ({
  /** `null` for a new chat, which exists only once something is sent. */
  id: null as ChatId | null,
  chat: undefined as Chat | undefined,
  /** It is kept in memory only, and ends when this window leaves it. */
  temporary: false,
  messages: [] as Message[],
  more: false,
  problem: undefined as Problem | undefined,
  /** How the last turn failed, for when even that could not be stored as a message. */
  failure: undefined as Problem | undefined,
});

export const conversation = shallowReactive(blank());
export const turn = computed(() => (conversation.id ? turns.get(conversation.id) : undefined));
export const chatNode = computed(() => (conversation.chat ? findNode(conversation.chat.node) : currentNode.value));

/** Updates heard while the latest page is on its way, which may be newer than that page. */
let heard: { messages: Message[]; chat?: Chat } | undefined;
let readingEarlier = false;

export function startNewChat() {
  endIfTemporary();
  heard = undefined;
  Object.assign(conversation, blank());
}

export function openChat(id: ChatId, known?: Chat) {
  if (id !== conversation.id) endIfTemporary();
  Object.assign(conversation, blank(), { id, chat: known, temporary: id.startsWith(TEMPORARY_PREFIX) });
  return reloadConversation();
}

function endIfTemporary() {
  // It fails only if the chat has ended already.
  if (conversation.temporary && conversation.id) {
    everyday({ type: "delete_chat", chat: conversation.id }).catch(() => undefined);
  }
}

export async function reloadConversation() {
  if (!conversation.id) return;
  const mine: typeof heard = (heard = { messages: [] });
  const limit = Math.min(Math.max(PAGE, conversation.messages.length), MOST_HELD_AT_BOTTOM);
  try {
    const page = await everyday({ type: "chat", chat: conversation.id, before: null, limit });
    if (heard !== mine) return;
    const messages = mergeMessages(page.messages, mine.messages);
    Object.assign(conversation, { chat: mine.chat ?? page.chat, messages, more: page.more, problem: undefined });
    if (!mine.chat) followChat(page.chat);
  } catch (error) {
    if (heard !== mine) return;
    Object.assign(conversation, { messages: [], problem: asProblem(error) });
  }
  heard = undefined;
}

export async function loadEarlier() {
  const { id: chat, messages, more } = conversation;
  const first = messages[0];
  if (!chat || !first || !more || readingEarlier) return;
  readingEarlier = true;
  await attempt(
    everyday({ type: "chat", chat, before: first.id, limit: PAGE }).then((page) => {
      // Another chat, or a reload under other grants, has taken this one's place.
      if (conversation.messages[0] !== first) return;
      conversation.messages = mergeMessages(page.messages, conversation.messages);
      conversation.more = page.more;
    }),
  );
  readingEarlier = false;
}

/** Keeps a long sitting as quick as a short one. Call it only while the view is at the bottom. */
export function forgetEarlier() {
  if (conversation.messages.length <= MOST_HELD_AT_BOTTOM) return;
  conversation.messages = conversation.messages.slice(-2 * PAGE);
  conversation.more = true;
}

export function receiveMessage(chat: ChatId, message: Message) {
  if (chat !== conversation.id) return;
  if (message.role === "user") conversation.failure = undefined;
  heard?.messages.push(message);
  // An old receipt can still change. Above the pages held, it would leave a gap below it.
  const above = conversation.more && message.id < (conversation.messages[0]?.id ?? 0);
  if (!above) conversation.messages = mergeMessages(conversation.messages, [message]);
}

export function receiveChat(chat: Chat) {
  if (chat.id !== conversation.id) return;
  if (heard) heard.chat = chat;
  conversation.chat = chat;
}

export function receiveFailure(chat: ChatId, problem: Problem) {
  if (chat === conversation.id && problem.code !== "cancelled") conversation.failure = problem;
}
