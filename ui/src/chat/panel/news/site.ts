import type { Item } from "../../../protocol";

/** The core passes on only addresses that parse. */
export function siteOf({ link }: Item): string {
  return link ? new URL(link).hostname.replace(/^www\./, "") : "No address";
}
