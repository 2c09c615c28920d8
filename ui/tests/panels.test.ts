import { expect, test } from "vitest";
import { linkSeen } from "../src/chat/panel/nodes/glance";
import { openDraft, settleDraft, titleOf, unsavedDrafts } from "../src/chat/panel/notes/drafts";
import { formatAge } from "../src/chat/parts/age";
import { codeSpans } from "../src/common/codeSpans";
import { receipt } from "./fixtures";

test("an edit that was left is carried on, on its own node only", () => {
  const note = { id: 1, title: "Fan", text: "Loud.", changed_at: 0 };
  openDraft("attic", note).text = "Replaced.";

  expect([openDraft("attic", note).text, openDraft("shed", note).text]).toEqual(["Replaced.", "Loud."]);
});

test("what is typed during a save stays, as an edit of the saved note", () => {
  const draft = openDraft("loft", undefined);
  draft.text = "Buy a fan\n80 mm";
  const saved = { id: 2, title: titleOf(draft), text: "Buy a fan", changed_at: 0 };
  settleDraft(draft, { title: "", text: "Buy a fan" }, saved);

  expect(unsavedDrafts("loft")).toEqual([{ node: "loft", base: saved, title: "Buy a fan", text: "Buy a fan\n80 mm" }]);
});

test("a node that gives only its last known state is offline, whatever its link says", () => {
  const read = (as_of: number | null) => ({ data: { ...receipt("done", ""), as_of }, problem: undefined });

  expect([linkSeen("unknown", [read(null)]), linkSeen("online", [read(5)]), linkSeen("connecting", [])]).toEqual([
    "online",
    "offline",
    "connecting",
  ]);
});

test("an age is rounded down, and a clock that is behind gives no negative one", () => {
  expect([-5, 60_000, 10_700_000].map((age) => formatAge(0, age))).toEqual([
    "under a minute ago",
    "1 minute ago",
    "2 hours ago",
  ]);
});

test("only paired backticks make code", () => {
  expect(codeSpans("Run `skerry <b>` or `")).toEqual([
    { text: "Run ", code: false },
    { text: "skerry <b>", code: true },
    { text: " or `", code: false },
  ]);
});
