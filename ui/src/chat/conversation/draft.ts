import { MAX_MESSAGE_BYTES } from "../../protocol";

/** Why `text` cannot be sent, if it is over the core's limit, which counts UTF-8 bytes. */
export function tooLong(text: string): string | undefined {
  const bytes = new TextEncoder().encode(text).length;
  if (bytes <= MAX_MESSAGE_BYTES) return undefined;
  return `This message is ${Math.ceil(bytes / 1024)} KiB, and the limit is ${MAX_MESSAGE_BYTES / 1024} KiB. Shorten it to send it.`;
}
