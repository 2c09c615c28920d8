// The addresses of pictures, asked for a screenful at a time.

import { everyday } from "../../common/shell";
import type { MediaAddress, MediaUse } from "../../protocol";
import { onUpdate } from "../state/updates";

/** Well inside the life of a handle. */
const KEPT_MILLIS = 600_000;
const MOST_KEPT = 2000;
const MOST_A_REQUEST = 500;

const known = new Map<string, Promise<string | undefined>>();
let knownSince = 0;
let batch: { wanted: MediaUse[]; reply: Promise<MediaAddress[]> } | undefined;

/** Undefined if the core refuses. A picture is an ornament, so no reason is given. */
export function addressOf(use: MediaUse): Promise<string | undefined> {
  if (known.size >= MOST_KEPT || Date.now() - knownSince > KEPT_MILLIS) forget();
  const address = known.get(JSON.stringify(use)) ?? request(use);
  known.set(JSON.stringify(use), address);
  return address;
}

/** So that an album with no cover is not asked for again by each of its songs. */
export function markMissing(use: MediaUse) {
  known.set(JSON.stringify(use), Promise.resolve(undefined));
}

async function request(use: MediaUse) {
  if (!batch || batch.wanted.length === MOST_A_REQUEST) {
    const wanted: MediaUse[] = [];
    const reply = Promise.resolve().then(() => {
      batch = undefined;
      return everyday({ type: "media_addresses", wanted }).catch(() => []);
    });
    batch = { wanted, reply };
  }
  const place = batch.wanted.push(use) - 1;
  const address = (await batch.reply)[place];
  return address?.state === "ready" ? address.url : undefined;
}

function forget() {
  known.clear();
  knownSince = Date.now();
}

onUpdate(({ type }) => (type === "refresh" || type === "music" || type === "content") && forget());
