// Joins one xterm.js screen to its program. Output is fetched, never pushed: only this window hears
// the replies, and asking for more is what tells the core that the last was drawn.

import type { Terminal } from "@xterm/xterm";
import { terminal } from "../common/shell";
import type { ChatId, TerminalOutput } from "../protocol";

export function connect(chat: ChatId, screen: Terminal, fail: (error: unknown) => void) {
  let replaying = true;
  let live = false;
  let unsent: number[] = [];
  let sending = Promise.resolve();

  /** In order, which separate requests would not keep. */
  function send(request: () => Promise<unknown>) {
    sending = sending.then(async () => {
      if (live) await request().catch(fail);
    });
  }

  function type(bytes: Iterable<number>) {
    // The screen answers the queries in a replay, and the program would take that for typing.
    if (replaying) return;
    if (!unsent.length) send(() => terminal({ type: "type_in", chat, bytes: unsent.splice(0) }));
    unsent = unsent.concat([...bytes]);
  }

  function resize(rows = screen.rows) {
    send(() => terminal({ type: "resize", chat, columns: screen.cols, rows }));
  }

  screen.onData((text) => type(new TextEncoder().encode(text)));
  screen.onBinary((text) => type(bytesOf(text)));
  screen.onResize(() => resize());

  /** Draws until the program has ended. */
  return async function follow() {
    let from: number | null = null;
    do {
      const output: TerminalOutput = await terminal({ type: "read", chat, from });
      [from, live, replaying] = [output.next, output.next !== null, output.replay];
      if (replaying) screen.reset();
      await new Promise<void>((drawn) => screen.write(bytesOf(atob(output.base64)), drawn));
      // A change of size makes a full-screen program draw all of itself again.
      if (replaying && output.base64) resize(screen.rows - 1);
      if (replaying) resize();
      replaying = false;
    } while (from !== null);
  };
}

/** Without control characters, one of which could end a bracketed paste early and run the rest. */
export function pastable(text: string): string {
  return text.replace(/[^\P{Cc}\t\r\n]/gu, "");
}

function bytesOf(binary: string): Uint8Array {
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}
