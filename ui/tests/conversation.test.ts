import { beforeEach, expect, test, vi } from "vitest";
import {
  conversation,
  loadEarlier,
  openChat,
  receiveMessage,
  reloadConversation,
  startNewChat,
} from "../src/chat/state/conversation";
import { everyday } from "../src/common/shell";
import type { ChatPage, Message } from "../src/protocol";
import { chat, receipt, reply, request, step } from "./fixtures";

vi.mock(import("../src/common/shell"), async (original) => ({ ...(await original()), everyday: vi.fn() }));

/** Holds back the next page until the test delivers it. */
function nextPage() {
  let deliver: (page: ChatPage) => void;
  vi.mocked(everyday).mockReturnValueOnce(new Promise((resolve) => (deliver = resolve)));
  return (id: string, messages: Message[], more = false) => deliver({ chat: chat(id, 0), messages, more });
}

async function showing(messages: Message[], more: boolean) {
  nextPage()("a", messages, more);
  await openChat("a");
}

beforeEach(startNewChat);

test("an update heard while the page loads is not undone by that page", async () => {
  const [deliver, opening] = [nextPage(), openChat("a")];
  const done = step(2, "", receipt("done", "Running."));

  receiveMessage("a", done);
  receiveMessage("b", reply(3, "Another chat's."));
  deliver("a", [request(1, "restart"), step(2, "", receipt("working", "Sent."))]);
  await opening;

  expect(conversation.messages).toEqual([request(1, "restart"), done]);
});

test("a slow chat does not replace the one opened after it", async () => {
  const [deliverSlow, slow] = [nextPage(), openChat("slow")];
  await showing([request(2, "second")], false);

  deliverSlow("slow", [request(1, "first")]);
  await slow;

  expect(conversation).toMatchObject({ id: "a", messages: [request(2, "second")] });
});

test("closing a category also drops an earlier page that was on its way", async () => {
  const withheld: Message = { id: 5, at: 0, role: "withheld", categories: ["apps"] };
  await showing([reply(5, "LND is running.")], true);
  const [deliverEarlier, earlier] = [nextPage(), loadEarlier()];

  nextPage()("a", [withheld], true);
  await reloadConversation();
  deliverEarlier("a", [reply(4, "Bitcoin is running.")]);
  await earlier;

  expect(conversation.messages).toEqual([withheld]);
});

test("a receipt above the pages held leaves no gap", async () => {
  await showing([reply(50, "Later.")], true);

  receiveMessage("a", step(2, "", receipt("done", "Running.")));

  expect(conversation.messages).toEqual([reply(50, "Later.")]);
});
