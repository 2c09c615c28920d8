// Getting at an item's bytes, and saying why that failed.

import { asProblem, everyday } from "../../common/shell";
import type { MediaUse, Playable, Problem } from "../../protocol";

/** `format` means that the bytes arrive, and this system cannot decode them. */
export type Failure = Problem | { code: "format"; message: string };

const useOf = ({ media }: Playable, preview: boolean): MediaUse => ({
  use: preview ? "preview" : "play",
  media,
});

export function formatFailure({ file_name, kind }: Playable): Failure {
  const extension = /\.(\w{1,5})$/.exec(file_name)?.[1]?.toUpperCase();
  const file = extension ? `this ${extension} file` : "this file";
  const message = `This computer cannot ${kind === "image" ? "show" : "play"} ${file}. Save it to open it in another program.`;
  return { code: "format", message };
}

/** An element reports a node that is away and a missing decoder alike, so the core is asked which it is. */
export function explain(item: Playable, preview: boolean): Promise<Failure> {
  return everyday({ type: "check_media", wanted: useOf(item, preview) }).then(() => formatFailure(item), asProblem);
}

/** Asked for afresh each time, since an address lapses. */
export async function addressFor(item: Playable, preview: boolean): Promise<string> {
  const [address] = await everyday({ type: "media_addresses", wanted: [useOf(item, preview)] });
  if (address?.state === "ready") return address.url;
  // The core serves only the types that it knows for media.
  throw address?.problem.code === "invalid" ? formatFailure(item) : address?.problem;
}
