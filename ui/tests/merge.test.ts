import { expect, test } from "vitest";
import { advanceTurn, mergeChats, mergeMessages, type Turn } from "../src/chat/state/merge";
import type { Event } from "../src/protocol";
import { chat, receipt, reply, request, step } from "./fixtures";

const play = (events: Event[]) => events.reduce<Turn | undefined>(advanceTurn, undefined);
const thinking: Event = { type: "status", phase: "thinking", text: "Thinking" };
const token = (text: string): Event => ({ type: "token", text });

test("a receipt is replaced where it stands, and late messages fall into order", () => {
  const [working, done] = [step(2, "", receipt("working", "Sent.")), step(2, "", receipt("done", "Running."))];

  expect(mergeMessages([working, request(4, "disk")], [done, reply(3, "Running."), request(1, "restart")])).toEqual([
    request(1, "restart"),
    done,
    reply(3, "Running."),
    request(4, "disk"),
  ]);
});

test("a chat that becomes active moves to the top, once", () => {
  expect(mergeChats([chat("a", 2), chat("b", 1)], [chat("b", 3)])).toEqual([chat("b", 3), chat("a", 2)]);
});

test("tokens add up until the model calls a tool", () => {
  const spoken = [thinking, token("Let me "), token("look.")];

  expect(play(spoken)).toEqual({ phase: "thinking", status: "Thinking", streamed: "Let me look." });
  expect(play([...spoken, { type: "tool_call", tool: "disk_status", args: {} }])?.streamed).toBe("");
});

test("a turn ends with done or an error, and a late card does not revive it", () => {
  const done: Event = { type: "done", text: "", chat: null, by: { kind: "instant" }, notice: null };

  expect(play([thinking, done, { type: "card", card: receipt("done", "") }])).toBeUndefined();
  expect(play([thinking, { type: "error", code: "model", message: "It broke off." }])).toBeUndefined();
});
