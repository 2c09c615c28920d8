// The music index's state. The core says when a scan begins and ends; its progress is asked for.

import { useIntervalFn } from "@vueuse/core";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import { onChange } from "../state";

const POLL_MS = 400;

export function useMusicStatus() {
  const status = createQuery(() => manage({ type: "music_status" }));
  useIntervalFn(() => {
    if (status.data?.scan && !status.loading) void status.reload();
  }, POLL_MS);
  void status.reload();
  onChange(status.reload);
  return status;
}
