// The composer's completions: what is offered for the text in the box, and what each key does to it.

import { shallowReactive } from "vue";

type Key = Pick<KeyboardEvent, "key" | "shiftKey" | "isComposing">;

export type Completion = ReturnType<typeof createCompletion>;

export function createCompletion(read: (text: string) => Promise<string[]>, accept: (option: string) => void) {
  let latest = 0;
  const completion = shallowReactive({
    options: [] as string[],
    /** Set only by the arrow keys, so that Enter never sends what the owner did not pick. */
    chosen: undefined as number | undefined,

    async offer(text: string) {
      if (!text.trim() || text.includes("\n")) return completion.dismiss();
      const mine = ++latest;
      const typed = text.trim().toLowerCase();
      // Until the answer comes, Tab must not take an option that the new text has ruled out.
      completion.options = completion.options.filter((option) => option.toLowerCase().startsWith(typed));
      completion.chosen = undefined;
      const options = await read(text).catch(() => []);
      if (mine !== latest || completion.chosen !== undefined) return;
      completion.options = options.filter((option) => option.toLowerCase() !== typed);
    },

    dismiss() {
      latest += 1;
      completion.options = [];
      completion.chosen = undefined;
    },

    take(index: number) {
      const option = completion.options[index];
      completion.dismiss();
      if (option) accept(option);
    },

    /** Whether the key is used up. Enter never is: it goes on to send what the box then holds. */
    press({ key, shiftKey, isComposing }: Key): boolean {
      const { options, chosen } = completion;
      if (!options.length || shiftKey || isComposing) return false;
      if (key === "Enter" && chosen !== undefined) completion.take(chosen);
      if (key === "Tab") completion.take(chosen ?? 0);
      else if (key === "Escape") completion.dismiss();
      else if (key === "ArrowDown") completion.chosen = ((chosen ?? -1) + 1) % options.length;
      else if (key === "ArrowUp") completion.chosen = (chosen || options.length) - 1;
      else return false;
      return true;
    },
  });
  return completion;
}
