// The catalog and the set-up under way. The core runs it, so it goes on when this window closes.

import { useTimeoutPoll } from "@vueuse/core";
import { computed, reactive, ref, watch } from "vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import { onChange } from "../state";

const PROGRESS_MILLIS = 300;

export function useSetup() {
  const catalog = createQuery(() => manage({ type: "model_catalog" }));
  const installation = createQuery(() => manage({ type: "installation" }));
  const task = createTask();
  /** Started here. One that was started elsewhere shows only in `installation`. */
  const started = ref(false);

  const progress = computed(() => (installation.data?.problem ? undefined : (installation.data ?? undefined)));
  const busy = computed(() => started.value || !!progress.value);
  const problem = computed(() => {
    const latest = task.problem ?? installation.data?.problem ?? undefined;
    return busy.value || latest?.code === "cancelled" ? undefined : latest;
  });

  const poll = useTimeoutPoll(installation.reload, PROGRESS_MILLIS, { immediate: false });
  watch(busy, (now) => {
    if (now) return poll.resume();
    poll.pause();
    void catalog.reload();
  });

  async function start(work: () => Promise<unknown>) {
    started.value = true;
    await task.run(work);
    await installation.reload();
    started.value = false;
  }

  async function change(work: () => Promise<unknown>) {
    await task.run(work);
    await catalog.reload();
  }

  void Promise.all([catalog.reload(), installation.reload()]);
  onChange(installation.reload);

  return reactive({
    catalog,
    progress,
    busy,
    problem,
    install: (model: string) => start(() => manage({ type: "install_model", model })),
    addFile: (path: string) => start(() => manage({ type: "add_model_file", path })),
    cancel: () => manage({ type: "cancel_installation" }),
    change,
  });
}
