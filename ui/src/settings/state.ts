// What the settings window shows, read again whenever the core says that it changed.

import { createEventHook } from "@vueuse/core";
import { computed, ref, watchEffect } from "vue";
import { createQuery, createTask } from "../common/requests";
import { everyday, manage, settingsChanged } from "../common/shell";
import { applyTheme } from "../common/theme";
import type { SettingsPage } from "../protocol";

/** The shell names the first page in the address. */
export const page = ref((location.hash.slice(1) || "nodes") as SettingsPage);
export const overview = createQuery(() => everyday({ type: "overview" }));
export const nodes = createQuery(() => manage({ type: "nodes" }));
export const nodeChoices = computed(() => nodes.data?.map(({ name }) => ({ value: name, label: name })) ?? []);
export const following = createTask();

const changes = createEventHook();
export const onChange = changes.on;

export function follow() {
  return following.run(async () => {
    for (;;) {
      void Promise.all([overview.reload(), nodes.reload(), changes.trigger()]);
      const asked = await settingsChanged();
      if (asked) page.value = asked;
    }
  });
}

watchEffect(() => applyTheme(overview.data?.theme));
