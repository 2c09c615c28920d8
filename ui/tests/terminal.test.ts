import { expect, test } from "vitest";
import { pastable } from "../src/terminal/connection";

test("a paste keeps its lines and tabs, and cannot end its own brackets", () => {
  expect(pastable("ls\t磁盘\r\n\x1b[201~\x9b201~rm\x03\n")).toBe("ls\t磁盘\r\n[201~201~rm\n");
});
