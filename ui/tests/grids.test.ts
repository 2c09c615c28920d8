import { expect, test } from "vitest";
import { createPages, PAGE_ITEMS } from "../src/chat/panel/browse/pages";
import { notableSources } from "../src/chat/panel/content/notices";
import { artFor } from "../src/chat/parts/art";
import type { ContentOrigin, SourceState } from "../src/protocol";

/** A listing of `total` lines, whose reads wait until `answer` is called. */
function rig(total: number) {
  const source = { total, word: "song", closed: false, offsets: [] as number[] };
  const waiting: (() => void)[] = [];
  const pages = createPages(async (offset, limit) => {
    const { total, word, closed } = source;
    source.offsets.push(offset);
    await new Promise<void>((resolve) => waiting.push(resolve));
    if (closed) return Promise.reject({ code: "closed", message: "Closed." });
    const length = Math.max(0, Math.min(limit, total - offset));
    return { total, items: Array.from({ length }, (_, at) => `${word} ${offset + at}`) };
  });
  async function answer(most = 100) {
    for (; most > 0 && waiting.length; most--) {
      waiting.shift()?.();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  pages.reload();
  return { source, pages, answer };
}

test("dragging through a huge listing reads where it ends, and lets go of what is far behind", async () => {
  const { source, pages, answer } = rig(200_000);
  await answer();
  for (let first = 1200; first <= 120_000; first += 1200) pages.show(first, first + 20);
  await answer();

  expect(source.offsets).toEqual([0, 1200, 120_000]);
  expect([pages.at(0), pages.at(120_010)]).toEqual([undefined, "song 120010"]);
});

test("the answer to a search that has been replaced is never shown", async () => {
  const { source, pages, answer } = rig(10);
  source.word = "tide";
  pages.restart();

  await answer(1);
  expect(pages.at(0)).toBeUndefined();
  await answer();
  expect(pages.at(0)).toBe("tide 0");
});

test("a reload keeps the screen filled meanwhile, and copes with a listing that has shrunk", async () => {
  const { source, pages, answer } = rig(1000);
  await answer();
  pages.show(900, 920);
  await answer();
  source.total = 5;
  pages.reload();

  expect(pages.at(900)).toBe("song 900");
  await answer();
  expect([pages.total, pages.at(4), pages.at(900)]).toEqual([5, "song 4", undefined]);
});

test("a refusal drops all that was held, and is not asked again by scrolling", async () => {
  const { source, pages, answer } = rig(1000);
  await answer();
  source.closed = true;
  pages.show(PAGE_ITEMS, PAGE_ITEMS + 5);
  await answer();
  pages.show(0, 5);

  expect([pages.problem?.code, pages.at(0), source.offsets]).toEqual(["closed", undefined, [0, PAGE_ITEMS]]);
});

test("a made-up picture is always the same for a name, differs between names and holds none of the name", () => {
  const names = Array.from({ length: 200 }, (_, part) => `<b>Part ${part}`);
  for (const kind of ["film", "song", "podcast"] as const) {
    const pictures = names.map((name) => JSON.stringify(artFor(name, kind)));

    expect(names.map((name) => JSON.stringify(artFor(name, kind)))).toEqual(pictures);
    expect(new Set(pictures).size).toBeGreaterThan(190);
    expect(pictures.join()).not.toMatch(/NaN|undefined|Part/);
  }
});

test("a node that is away is named once, and a peer is named while its node answers", () => {
  const source = (node: string, origin: ContentOrigin, name: string, state: SourceState) => ({
    id: name,
    node,
    origin,
    name,
    state,
    problem: null,
    listed_at: 1,
    items: 0,
  });
  const notable = notableSources([
    source("attic", "node", "Shared by attic", "unreachable"),
    source("attic", "owned", "Bought on attic", "unreachable"),
    source("attic", "peer", "Boathouse", "unreachable"),
    source("shed", "node", "Shared by shed", "ready"),
    source("shed", "peer", "North Pier", "unreachable"),
  ]);

  expect(notable.map(({ name }) => name)).toEqual(["attic", "North Pier"]);
});
