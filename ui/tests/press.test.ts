import { expect, test } from "vitest";
import { Press } from "../src/confirm/press";
import type { ConfirmView } from "../src/protocol";

function view(id: string, armed: boolean): ConfirmView {
  const wording = { title: "Restart LND?", asker: "You", verb: "Restart", changes: [], values: [], consequences: [] };
  return { revision: 0, armed, waiting: 0, question: { id, lapses_at: 0, stake: "write", node: null, ...wording } };
}

function pressed(on: ConfirmView, repeat = false) {
  const press = new Press();
  press.begin(on, repeat);
  return press;
}

const armed = view("first", true);

test("a whole press on an armed question approves it, once", () => {
  const press = pressed(armed);

  expect([press.finish(armed), press.finish(armed)]).toEqual(["first", undefined]);
});

test("a press that began before arming approves nothing", () => {
  expect(pressed(view("first", false)).finish(armed)).toBeUndefined();
});

test("a press that began under another question approves nothing", () => {
  expect(pressed(armed).finish(view("second", true))).toBeUndefined();
});

test("a repeating key approves nothing", () => {
  expect(pressed(armed, true).finish(armed)).toBeUndefined();
});

test("a press held while the window lost the focus approves nothing", () => {
  const press = pressed(armed);
  press.follow(view("first", false));

  expect(press.finish(armed)).toBeUndefined();
});
