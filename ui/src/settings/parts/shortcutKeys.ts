type Press = Pick<KeyboardEvent, "code" | "ctrlKey" | "altKey" | "shiftKey" | "metaKey">;

/** A key press as the shell names a shortcut, or `undefined` while only modifiers are down. */
export function shortcutKeys({ code, ctrlKey, altKey, shiftKey, metaKey }: Press): string | undefined {
  if (/^(Control|Alt|Shift|Meta|OS)(Left|Right)$/.test(code)) return undefined;
  const modifiers = [ctrlKey && "Ctrl", altKey && "Alt", shiftKey && "Shift", metaKey && "Super"];
  return [...modifiers.filter(Boolean), code.replace(/^(Key|Digit)/, "")].join("+");
}
