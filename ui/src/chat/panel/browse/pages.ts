// A listing of any length, of which only the pages near the screen are read and held.

import { shallowReactive } from "vue";
import { asProblem } from "../../../common/shell";
import type { Problem } from "../../../protocol";

export const PAGE_ITEMS = 60;
const MOST_PAGES_HELD = 16;

export interface Page<Item> {
  items: Item[];
  total: number;
}

/** What a grid needs of a listing. */
export interface Listing<Item> {
  /** Undefined until the first page has come. */
  total: number | undefined;
  at(index: number): Item | undefined;
  /** Says which items are on the screen. */
  show(first: number, last: number): void;
}

/** One read runs at a time, so dragging the scroll bar asks for where it is now, not for all that it passed. */
export function createPages<Reply extends Page<unknown>>(read: (offset: number, limit: number) => Promise<Reply>) {
  type Item = Reply["items"][number];
  const held = shallowReactive(new Map<number, Item[]>());
  let fresh = new Set<number>();
  let shown = { first: 0, last: 0 };
  let reading = false;

  const pages = shallowReactive({
    total: undefined as number | undefined,
    /** The latest page, for what it says beside its items. */
    latest: undefined as Reply | undefined,
    problem: undefined as Problem | undefined,
    at: (index: number): Item | undefined => held.get(pageOf(index))?.[index % PAGE_ITEMS],
    show(first: number, last: number) {
      shown = { first, last };
      if (!pages.problem) void fill();
    },
    /** What is on the screen stays there until its replacement comes. */
    reload() {
      fresh = new Set();
      void fill();
    },
    /** For another search or order, which starts at the top. */
    restart() {
      shown = { first: 0, last: shown.last - shown.first };
      pages.reload();
    },
  });

  function missing(): number | undefined {
    const lastPage = pageOf(Math.max(0, (pages.total ?? 0) - 1));
    for (let page = Math.min(pageOf(shown.first), lastPage); page <= Math.min(pageOf(shown.last), lastPage); page++) {
      if (!fresh.has(page)) return page;
    }
  }

  async function fill() {
    if (reading) return;
    reading = true;
    for (let page = missing(); page !== undefined; page = missing()) {
      const wanted = fresh;
      try {
        const reply = await read(page * PAGE_ITEMS, PAGE_ITEMS);
        if (wanted === fresh) keep(page, reply);
      } catch (error) {
        if (wanted !== fresh) continue;
        // The category may have just closed.
        held.clear();
        Object.assign(pages, { total: undefined, latest: undefined, problem: asProblem(error) });
        break;
      }
    }
    reading = false;
  }

  function keep(page: number, reply: Reply) {
    held.set(page, reply.items);
    fresh.add(page);
    for (const other of held.keys()) {
      const onScreen = other >= pageOf(shown.first) && other <= pageOf(shown.last);
      if (onScreen || (fresh.has(other) && Math.abs(other - page) < MOST_PAGES_HELD / 2)) continue;
      held.delete(other);
      fresh.delete(other);
    }
    Object.assign(pages, { total: reply.total, latest: reply, problem: undefined });
  }

  return pages;
}

/** A listing that comes whole, once it comes. */
export function listingOf<Item>(items: Item[] | undefined): Listing<Item> {
  return { total: items?.length, at: (index) => items?.[index], show: () => undefined };
}

function pageOf(index: number): number {
  return Math.floor(index / PAGE_ITEMS);
}
