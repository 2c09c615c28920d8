import { expect, test } from "vitest";
import { createCompletion } from "../src/chat/conversation/completion";

const key = (key: string) => ({ key, shiftKey: false, isComposing: false });

function rig() {
  const replies = new Map<string, (options: string[]) => void>();
  const accepted: string[] = [];
  const completion = createCompletion(
    (text) => new Promise((resolve) => replies.set(text, resolve)),
    (option) => accepted.push(option),
  );
  async function type(text: string, options: string[]) {
    const offered = completion.offer(text);
    replies.get(text)?.(options);
    await offered;
  }
  return { completion, replies, accepted, type };
}

test("Enter takes an option only after an arrow chose it, and always goes on to send", async () => {
  const { completion, accepted, type } = rig();
  await type("re", ["restart lnd", "restart immich"]);

  expect([completion.press(key("Enter")), accepted.length]).toEqual([false, 0]);
  completion.press(key("ArrowUp"));
  expect([completion.press(key("Enter")), accepted]).toEqual([false, ["restart immich"]]);
});

test("Tab takes the first option, and is left alone once there is none", async () => {
  const { completion, accepted, type } = rig();
  await type("re", ["restart lnd", "restart immich"]);

  expect([completion.press(key("Tab")), completion.press(key("Tab")), accepted]).toEqual([
    true,
    false,
    ["restart lnd"],
  ]);
});

test("a reply for earlier text, or for a dismissed list, is ignored", async () => {
  const { completion, replies, type } = rig();
  const slow = completion.offer("st");
  await type("sta", ["start lnd"]);
  replies.get("st")?.(["stop lnd"]);
  await slow;
  expect(completion.options).toEqual(["start lnd"]);

  const dismissed = completion.offer("star");
  completion.press(key("Escape"));
  replies.get("star")?.(["start lnd"]);
  await dismissed;
  expect(completion.options).toEqual([]);
});

test("an option that the new text rules out is gone before the reply comes", async () => {
  const { completion, type } = rig();
  await type("st", ["stop lnd", "start lnd"]);
  void completion.offer("sta");

  expect(completion.options).toEqual(["start lnd"]);
});
