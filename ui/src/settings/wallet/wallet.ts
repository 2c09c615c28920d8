// The wallet's figures and its ledger, read together so that they agree.

import { useIntervalFn, useWindowFocus } from "@vueuse/core";
import { ref, watch } from "vue";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import { onChange } from "../state";

const POLL_MS = 1000;
const FIRST_ROWS = 6;

export function useWallet() {
  const rows = ref(FIRST_ROWS);
  const wallet = createQuery(async () => {
    const [summary, entries] = await Promise.all([
      manage({ type: "wallet" }),
      manage({ type: "ledger", before: null, limit: rows.value + 1 }),
    ]);
    return { summary, entries: entries.slice(0, rows.value), more: entries.length > rows.value };
  });
  const polling = useIntervalFn(() => wallet.loading || wallet.reload(), POLL_MS, { immediate: false });
  watch(
    () => wallet.data?.summary.is_pending,
    (pending) => (pending ? polling.resume() : polling.pause()),
  );
  // Deposits are made from other windows, which this one does not hear of.
  watch([useWindowFocus(), rows], wallet.reload, { immediate: true });
  onChange(wallet.reload);
  return { wallet, rows };
}
