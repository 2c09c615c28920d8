// Decides how each message is drawn, given its neighbours.

import type { Card, Message, Outcome } from "../../protocol";

const FEW_NODES = 3;

export interface Entry {
  message: Message;
  /** Its sentence is shown by a neighbour, so it does not show it too. */
  echo: boolean;
  /** For a reply that speaks for a tool step: how that step ended. */
  outcome: Outcome | null;
  /** It belongs to the request that "again" would repeat. */
  inLastTurn: boolean;
  last: boolean;
}

/** A sentence is shown once: by its card if that says it all, otherwise by the message that ends the turn. */
export function timeline(messages: Message[]): Entry[] {
  const lastRequest = messages.findLastIndex((message) => message.role === "user");
  return messages.map((message, index) => {
    const [before, after] = [messages[index - 1], messages[index + 1]];
    const mayRepeat = message.role === "reply" || message.role === "withheld";
    const repeats = mayRepeat && before !== undefined && sentenceOf(before) === sentenceOf(message);
    return {
      message,
      echo:
        message.role === "tool"
          ? !saysItAll(message.card) && endsWithSame(after, message.sentence)
          : repeats && (before.role !== "tool" || saysItAll(before.card)),
      outcome: repeats && before.role === "tool" && !before.card ? before.outcome : null,
      inLastTurn: index >= lastRequest,
      last: index === messages.length - 1,
    };
  });
}

function saysItAll(card: Card | null): boolean {
  // Across a few nodes the sentence repeats the rows. Across many it counts them, and names those that failed.
  if (card?.kind === "list")
    return card.items[0]?.icon === "node" && card.node === null && card.items.length <= FEW_NODES;
  return card?.kind === "receipt" || card?.kind === "diagnosis" || card?.kind === "manual";
}

function endsWithSame(next: Message | undefined, sentence: string): boolean {
  return next !== undefined && next.role !== "tool" && sentenceOf(next) === sentence;
}

function sentenceOf(message: Message): string | undefined {
  switch (message.role) {
    case "tool":
      return message.card?.kind === "receipt" ? message.card.detail : message.sentence;
    case "reply":
      return message.text;
    case "question":
      return message.question.text;
    case "error":
      return message.problem.message;
    case "withheld":
      return `withheld: ${message.categories.join()}`;
    case "user":
      return undefined;
  }
}
