// What a model's text may link to: only what a tool returned in the same chat.

import type { Card, Citation, Message } from "../../protocol";

export interface Sources {
  /** By their links. */
  citations: Map<string, Citation>;
  /** All else that the cards say, in which a web address may stand. */
  texts: string[];
}

export function sourcesIn(messages: Message[]): Sources {
  const cards = messages.flatMap((message) => (message.role === "tool" && message.card ? [message.card] : []));
  return {
    citations: new Map(cards.flatMap(citationsOf).map((citation) => [citation.link, citation])),
    texts: cards.flatMap(textsOf).filter((text) => /https?:\/\//i.test(text)),
  };
}

export function describeCitation({ path, spot, node }: Citation) {
  return `${path}${spot ? `, ${spot}` : ""} on ${node}`;
}

function citationsOf(card: Card): Citation[] {
  if (card.kind === "passages") return card.passages.map(({ citation }) => citation);
  return card.kind === "document" ? [card.citation] : [];
}

/** A card's title may only repeat what the model asked for. */
function textsOf(card: Card): string[] {
  const strings = (value: unknown): string[] => {
    if (typeof value === "string") return [value];
    return typeof value === "object" && value ? Object.values(value).flatMap(strings) : [];
  };
  return strings({ ...card, title: null, actions: null });
}
