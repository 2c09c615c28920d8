// An app's tile is made from its name alone, so no picture is fetched from a node.

/** Yellows and limes are left out: white letters do not read on them. */
const HUES = [4, 18, 150, 172, 194, 212, 230, 254, 276, 304, 332];

export function hashOf(name: string): number {
  return [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) >>> 0, 7);
}

export function hueOf(id: string): number {
  return HUES[hashOf(id) % HUES.length] ?? 0;
}

export function monogram(title: string): string {
  const [first, second] = (title.match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => [...word]);
  if (!first) return "?";
  const capitals = first.filter((letter) => /\p{Lu}/u.test(letter));
  if (capitals.length > 1) return capitals.slice(0, /^\p{Lu}{3}/u.test(title) ? 3 : 2).join("");
  return `${first[0]?.toUpperCase()}${second ? second[0]?.toUpperCase() : (first[1] ?? "")}`;
}
