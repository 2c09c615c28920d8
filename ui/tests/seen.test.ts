import { expect, test } from "vitest";
import { seenDownTo } from "../src/confirm/seen";

const after = (scrollHeight: number, ...positions: number[]) =>
  positions.reduce((seen, scrollTop) => seenDownTo(seen, { scrollTop, clientHeight: 300, scrollHeight }, 30), 0);

test("what fits is seen at once, and what is longer page by page", () => {
  expect([after(300, 0), after(800, 0), after(800, 0, 250, 499.5)]).toEqual([300, 270, 800]);
});

test("a jump to the end does not count until the gap has been shown", () => {
  expect([after(800, 0, 500), after(800, 0, 500, 250, 500)]).toEqual([270, 800]);
});
