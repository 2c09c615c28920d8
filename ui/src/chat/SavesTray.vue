<script setup lang="ts">
import { Check, CircleAlert, Download, X } from "@lucide/vue";
import { useTemplateRef, watch } from "vue";
import CoreText from "../common/components/CoreText.vue";
import IconButton from "../common/components/IconButton.vue";
import ReceivedBar from "../common/components/ReceivedBar.vue";
import { createQuery } from "../common/requests";
import { everyday } from "../common/shell";
import { attempt } from "./state/toast";
import { onUpdate } from "./state/updates";

const SIGNS = {
  running: { icon: Download, tone: "accent" },
  stopped: { icon: CircleAlert, tone: "bad" },
  saved: { icon: Check, tone: "good" },
};

const saves = createQuery(() => everyday({ type: "saves" }));

// Only the top layer shows over the lightbox, from which files are saved too.
const tray = useTemplateRef("tray");
watch(tray, () => tray.value?.showPopover());

void saves.reload();
onUpdate(({ type }) => {
  if (type === "saves" || type === "refresh") void saves.reload();
});
</script>

<template>
  <ul
    v-if="saves.data?.length"
    ref="tray"
    :key="saves.data.at(-1)?.id"
    popover="manual"
    class="popup saves"
    aria-label="Saving"
  >
    <li v-for="{ id, file_name, state } in saves.data" :key="id" class="row" :data-state="state.state">
      <span class="emblem" :data-tone="SIGNS[state.state].tone"><component :is="SIGNS[state.state].icon" /></span>
      <div class="grow">
        <p class="truncate name">{{ file_name }}</p>
        <ReceivedBar v-if="state.state === 'running'" :progress="state.progress" :label="`Saving ${file_name}`" />
        <p v-else class="caption" role="status">
          <CoreText :text="state.state === 'saved' ? 'Saved' : state.problem.message" />
        </p>
      </div>
      <button
        v-if="state.state === 'stopped'"
        class="text-button"
        @click="attempt(everyday({ type: 'resume_save', id }))"
      >
        Resume
      </button>
      <IconButton
        :icon="X"
        :label="state.state === 'saved' ? 'Dismiss' : 'Cancel'"
        @click="attempt(everyday({ type: 'dismiss_save', id }))"
      />
    </li>
  </ul>
</template>

<style scoped>
/* Clear of the composer, the player bar and the panel's tabs. */
.saves {
  inset: auto 84px 176px auto;
  width: 330px;
  max-height: 50vh;
  padding: 4px 6px 4px 12px;
  overflow-y: auto;
  color: inherit;
  list-style: none;
}

li {
  gap: 10px;
  padding-block: 8px;
}

li + li {
  border-top: 1px solid var(--line);
}

.name {
  font-size: 13.5px;
  font-weight: 500;
}
</style>
