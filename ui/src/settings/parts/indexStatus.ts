// An index's state. The core says when a scan begins and ends; its progress is asked for.

import { useIntervalFn } from "@vueuse/core";
import { createQuery } from "../../common/requests";
import type { ScanProgress } from "../../protocol";
import { onChange } from "../state";

const POLL_MS = 400;

export function useIndexStatus<Status extends { scan: ScanProgress | null }>(read: () => Promise<Status>) {
  const status = createQuery(read);
  useIntervalFn(() => {
    if (status.data?.scan && !status.loading) void status.reload();
  }, POLL_MS);
  void status.reload();
  onChange(status.reload);
  return status;
}
