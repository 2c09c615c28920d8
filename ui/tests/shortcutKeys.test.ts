import { expect, test } from "vitest";
import { shortcutKeys } from "../src/settings/parts/shortcutKeys";

const NONE = { ctrlKey: false, altKey: false, shiftKey: false, metaKey: false };

test("a shortcut is named by its modifiers and its key's place, once a key is down", () => {
  expect(shortcutKeys({ ...NONE, code: "ControlLeft", ctrlKey: true })).toBeUndefined();
  expect(shortcutKeys({ ...NONE, code: "Digit1", ctrlKey: true, shiftKey: true })).toBe("Ctrl+Shift+1");
  expect(shortcutKeys({ ...NONE, code: "Space", metaKey: true })).toBe("Super+Space");
});
