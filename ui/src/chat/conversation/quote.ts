// Finds a cited passage again in a page of its document.

/**
 * The text, parted around the `quote` that starts `offset` characters in, or else around its first
 * place there, for a file that has changed. Without a quote it is parted at `offset`.
 */
export function aroundQuote(text: string, quote: string, offset: number) {
  // The core counts characters, and a string here counts UTF-16 units.
  const expected = [...text].slice(0, Math.max(offset, 0)).join("").length;
  const at = text.startsWith(quote, expected) ? expected : text.indexOf(quote);
  if (at < 0) return { before: "", quoted: "", after: text };
  return { before: text.slice(0, at), quoted: quote, after: text.slice(at + quote.length) };
}
