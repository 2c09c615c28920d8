import { expect, test } from "vitest";
import { timeline } from "../src/chat/conversation/timeline";
import type { Card, Message } from "../src/protocol";
import { receipt, reply, request, step } from "./fixtures";

const echoes = (...messages: Message[]) =>
  timeline(messages)
    .filter(({ echo }) => echo)
    .map(({ message }) => message.role);

test("a read's sentence is left to the reply", () => {
  const card: Card = {
    kind: "figures",
    title: "Disk",
    node: null,
    actions: [],
    as_of: null,
    status: null,
    gauges: [],
    facts: [],
  };

  expect(echoes(step(1, "Half full.", card), reply(2, "Half full."))).toEqual(["tool"]);
});

test("a write's sentence is left to the receipt", () => {
  expect(echoes(step(1, "It failed.", receipt("failed", "It failed.")), reply(2, "It failed."))).toEqual(["reply"]);
});

test("a diagnosis is not said again under its card", () => {
  const card: Card = {
    kind: "diagnosis",
    title: "LND",
    node: "attic",
    actions: [],
    as_of: null,
    status: { text: "Down", tone: "bad" },
    cause: "The disk is full.",
    evidence: [],
    next_step: "Free some space.",
    restart_advised: false,
    facts: [],
  };
  const sentence = "LND on attic is down. The disk is full.";

  expect(echoes(step(1, sentence, card), reply(2, sentence))).toEqual(["reply"]);
});

test("a model's own words never hide what the tool said", () => {
  expect(echoes(step(1, "You declined.", null, "declined"), reply(2, "I restarted it."))).toEqual([]);
});

test("a reply that speaks for a step with no card carries its outcome", () => {
  const entries = timeline([step(1, "You declined.", null, "declined"), reply(2, "You declined.")]);

  expect(entries.map(({ echo, outcome }) => ({ echo, outcome }))).toEqual([
    { echo: true, outcome: null },
    { echo: false, outcome: "declined" },
  ]);
});

test("a hidden step and its hidden reply are one note", () => {
  const withheld = (id: number): Message => ({ id, at: 0, role: "withheld", categories: ["apps"] });

  expect(echoes(withheld(1), withheld(2), request(3, "again"), withheld(4))).toEqual(["withheld"]);
});

test("only the last request's messages can be asked again", () => {
  const entries = timeline([request(1, "a"), reply(2, "b"), request(3, "c"), reply(4, "d")]);

  expect(entries.map(({ inLastTurn }) => inLastTurn)).toEqual([false, false, true, true]);
});
