// Draws a model's Markdown as elements, never through an HTML string. No attribute comes from the
// text but a list's first number and a link's tooltip, so nothing can load, run or navigate.
// A link is one only if a tool returned its address, or if the manual holds it.

import MarkdownIt, { type Token } from "markdown-it";
import { h, type VNode } from "vue";
import type { Citation } from "../../protocol";
import { describeCitation, type Sources } from "./sources";

export interface Host {
  sources: Sources;
  openCitation: (citation: Citation) => unknown;
  openLink: (url: string) => unknown;
  /** Only for the manual, whose pages link to each other and are wrapped by hand. */
  openPage?: (address: string) => unknown;
  codeBlock: (code: string, language: string) => VNode;
}

type Child = VNode | string;

const MANUAL_PAGE = /^([\w-]+\.md$|([\w-]+\.md)?#)/;

const parser = new MarkdownIt({ html: false, linkify: true, breaks: true });
parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });

export function renderMarkdown(source: string, host: Host): Child[] {
  return renderTokens(parser.parse(source, {}).values(), host);
}

/** Reads up to the token that closes the element being built. */
function renderTokens(tokens: Iterator<Token>, host: Host): Child[] {
  const children: Child[] = [];
  for (let next = tokens.next(); !next.done && next.value.nesting >= 0; next = tokens.next()) {
    const token = next.value;
    children.push(...(token.nesting ? element(token, renderTokens(tokens, host), host) : leaf(token, host)));
  }
  return children;
}

function element(token: Token, children: Child[], host: Host): Child[] {
  if (token.hidden) return children;
  if (token.tag === "ol") return [h("ol", { start: token.attrGet("start") }, children)];
  if (token.tag !== "a") return [h(token.tag, children)];

  const url = String(token.attrGet("href"));
  const citation = host.sources.citations.get(url);
  if (citation)
    return link(children, { title: describeCitation(citation), class: "citation" }, () => host.openCitation(citation));
  const { openPage } = host;
  if (openPage && MANUAL_PAGE.test(url)) return link(children, { title: url }, () => openPage(url));
  if (!/^https?:\/\//i.test(url)) return children;
  if (openPage || wasReturned(url, host.sources)) return link(children, { title: url }, () => host.openLink(url));
  // The owner may still want the address, to judge and copy.
  return token.info === "auto" || children.join("") === url ? children : [...children, ` (${url})`];
}

function link(children: Child[], attributes: { title: string; class?: string }, open: () => unknown): Child[] {
  const onKeydown = (event: KeyboardEvent) => event.key === "Enter" && !event.repeat && open();
  return [h("a", { role: "link", tabindex: 0, ...attributes, onClick: open, onKeydown }, children)];
}

function wasReturned(url: string, { texts }: Sources) {
  const addresses = (text: string) => [text, ...(parser.linkify.match(text) ?? []).map((found) => found.url)];
  return texts.some((text) => addresses(text).some((address) => parser.normalizeLink(address) === url));
}

function leaf(token: Token, host: Host): Child[] {
  switch (token.type) {
    // An image's children are its description.
    case "inline":
    case "image":
      return renderTokens((token.children ?? []).values(), host);
    case "fence":
    case "code_block":
      return [host.codeBlock(token.content.replace(/\n$/, ""), token.info.trim())];
    case "code_inline":
      return [h("code", token.content)];
    case "softbreak":
      return [host.openPage ? " " : h("br")];
    case "hardbreak":
    case "hr":
      return [h(token.tag)];
    default:
      return [token.content];
  }
}
