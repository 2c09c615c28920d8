import { expect, test } from "vitest";
import { lineTone, matchingLines, numberLines } from "../src/chat/parts/logs";
import { matcher, splitByMatches } from "../src/chat/parts/search";

const found = (lines: string[], query: string) =>
  matchingLines(numberLines(lines), matcher([query])).map(({ number }) => number);
const marked = (text: string, ...terms: string[]) =>
  splitByMatches(text, matcher(terms))
    .map((piece) => (piece.hit ? `<${piece.text}>` : piece.text))
    .join("");

test("a search ignores case and keeps line numbers", () => {
  expect(found(["ok", "Disk FULL", "ok", "disk full again"], "disk full")).toEqual([2, 4]);
});

test.each(["[ERR]", ".*", "(", "a\\b", "x-y", "a|b"])("%s is text, not a pattern", (query) => {
  expect(found(["E a b", `see ${query} here`], query)).toEqual([2]);
});

test("a blank search finds nothing", () => {
  expect(found(["a b"], " ")).toEqual([]);
});

test("marks keep the text whole, whatever its script", () => {
  expect(marked("İstanbul ÉCHEC: échec", "échec")).toBe("İstanbul <ÉCHEC>: <échec>");
  expect(marked("restart lnd now", "lnd", "restart")).toBe("<restart> <lnd> now");
});

test("only a level marker colours a line", () => {
  const lines = ["[ERR] LTND: no peers", "level=warn msg=slow", "synced with 0 errors", "TRANSFERRED"];

  expect(lines.map(lineTone)).toEqual(["bad", "warning", undefined, undefined]);
});
