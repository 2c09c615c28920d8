export interface Span {
  text: string;
  code: boolean;
}

/** Splits at pairs of backticks within a line. A lone backtick stays as it is. */
export function codeSpans(text: string): Span[] {
  const spans = text.split(/`([^`\n]+)`/).map((part, index) => ({ text: part, code: index % 2 === 1 }));
  return spans.filter((span) => span.text);
}
