import { expect, test } from "vitest";
import { tooLong } from "../src/chat/conversation/draft";
import { sends } from "../src/common/keys";
import { MAX_MESSAGE_BYTES } from "../src/protocol";

const enter = { key: "Enter", shiftKey: false, isComposing: false, keyCode: 13 };

test("Enter sends, unless it breaks a line or ends a composition", () => {
  const variants = [{}, { shiftKey: true }, { isComposing: true }, { keyCode: 229 }];

  expect(variants.map((variant) => sends({ ...enter, ...variant }))).toEqual([true, false, false, false]);
});

test("the limit counts bytes, and is named", () => {
  expect(tooLong("a".repeat(MAX_MESSAGE_BYTES))).toBeUndefined();
  expect(tooLong("é".repeat(MAX_MESSAGE_BYTES / 2 + 1))).toBe(
    "This message is 65 KiB, and the limit is 64 KiB. Shorten it to send it.",
  );
});
