import { formatBytes } from "../../common/format";
import type { ModelInfo } from "../../protocol";

/** What sets a model apart, after any `facts` about its server. */
export function describeModel({ size_bytes, tools, local }: ModelInfo, ...facts: string[]): string {
  return [...facts, local && size_bytes && formatBytes(size_bytes), !tools && "Chat only: it cannot look anything up"]
    .filter(Boolean)
    .join(" · ");
}
