// Plain, case-blind search. What the owner types is never read as a pattern.

export interface Piece {
  text: string;
  hit: boolean;
}

/** Matches any of `terms`, or is `undefined` when there is nothing to look for. */
export function matcher(terms: string[]): RegExp | undefined {
  const escaped = terms.filter((term) => term.trim()).map((term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  return escaped.length ? new RegExp(`(${escaped.join("|")})`, "iu") : undefined;
}

export function splitByMatches(text: string, pattern: RegExp | undefined): Piece[] {
  const parts = pattern ? text.split(pattern) : [text];
  return parts.map((part, index) => ({ text: part, hit: index % 2 === 1 })).filter((piece) => piece.text);
}
