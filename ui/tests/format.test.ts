import { expect, test } from "vitest";
import { monogram } from "../src/chat/parts/glyph";
import { groupByDay } from "../src/chat/sidebar/rows";
import { formatBytes, formatClock, formatValue, formatWholePercent } from "../src/common/format";
import { chat } from "./fixtures";

test("sizes move up a unit before they reach four digits", () => {
  expect([0, 999, 999_700, 2_540_000_000].map(formatBytes)).toEqual(["0 B", "999 B", "1 MB", "2.5 GB"]);
});

test("a missing value is unknown, not zero", () => {
  expect([null, 0, 3.14, 72.6].map((value) => formatValue(value, "percent"))).toEqual(["unknown", "0%", "3.1%", "73%"]);
  expect(formatValue(1500, "bytes_per_second")).toBe("1.5 kB/s");
});

test("only what is complete reads as 100%", () => {
  expect([99.5, 99.99, 100].map(formatWholePercent)).toEqual(["99%", "99%", "100%"]);
});

test("a percentage rounds as the core's sentences do", () => {
  expect([12.5, 13.5, 12.6].map(formatWholePercent)).toEqual(["12%", "14%", "13%"]);
});

test("a clock never runs below zero", () => {
  expect([-400, 7_900, 750_000, 3_723_000].map(formatClock)).toEqual(["0:00", "0:07", "12:30", "1:02:03"]);
});

test("chats are headed by their calendar day", () => {
  const days = [
    "2026-03-13T09:00",
    "2026-03-12T00:01",
    "2026-03-11T23:59",
    "2026-03-09T08:00",
    "2026-03-01T08:00",
    "2025-12-24T08:00",
  ];
  const chats = days.map((day) => chat(day, Date.parse(day)));

  expect(groupByDay(chats, Date.parse("2026-03-12T00:05")).map(({ heading }) => heading?.())).toEqual([
    "Today",
    undefined,
    "Yesterday",
    "Monday",
    "March 1",
    "December 24, 2025",
  ]);
});

test("any title gives a monogram", () => {
  expect(["Bitcoin Knots", "LND", "SearXNG", "web-db", "x", "网盘", "🙂"].map(monogram)).toEqual([
    "BK",
    "LND",
    "SX",
    "WD",
    "X",
    "网盘",
    "?",
  ]);
});
