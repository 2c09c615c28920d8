<script setup lang="ts">
// Names each source that is still awaited or did not answer, so that silence never passes for emptiness.

import { LoaderCircle, TriangleAlert, Unplug } from "@lucide/vue";
import { computed, ref } from "vue";
import CoreText from "../../../common/components/CoreText.vue";
import type { ContentSource } from "../../../protocol";
import { formatAge } from "../../parts/age";
import { notableSources } from "./notices";

const { sources } = defineProps<{ sources: ContentSource[] }>();

const FOLDED = 3;

const unfolded = ref(false);
const explained = ref<string>();
const notable = computed(() => notableSources(sources));
const shown = computed(() => (unfolded.value ? notable.value : notable.value.slice(0, FOLDED)));
const explanation = computed(() => {
  const source = notable.value.find(({ id }) => id === explained.value);
  const kept =
    source?.listed_at &&
    source.state !== "ready" &&
    `Showing its list from ${formatAge(source.listed_at, Date.now())}.`;
  return [source?.problem, kept].filter(Boolean).join(" ");
});

const STATES = {
  loading: { icon: LoaderCircle, tone: "neutral", words: "is loading" },
  unreachable: { icon: Unplug, tone: "warning", words: "is unreachable" },
  failed: { icon: TriangleAlert, tone: "bad", words: "could not be listed" },
  ready: { icon: TriangleAlert, tone: "neutral", words: "is partly listed" },
};
</script>

<template>
  <div v-if="notable.length" class="row wrap inset notices" role="status" aria-label="Sources">
    <button
      v-for="{ id, name, state, problem } in shown"
      :key="id"
      class="row"
      :data-tone="STATES[state].tone"
      :data-state="state"
      :disabled="!problem"
      :aria-expanded="id === explained"
      @click="explained = id === explained ? undefined : id"
    >
      <component :is="STATES[state].icon" :class="{ spin: state === 'loading' }" />
      <bdi class="truncate">{{ name }}</bdi>
      <span>{{ STATES[state].words }}</span>
    </button>
    <button v-if="notable.length > shown.length" data-tone="neutral" @click="unfolded = true">
      {{ notable.length - shown.length }} more
    </button>
    <p v-if="explanation" class="caption"><CoreText :text="explanation" /></p>
  </div>
</template>

<style scoped>
.notices {
  gap: 6px;
  max-height: 30%;
  overflow-y: auto;
}

button {
  gap: 4px;
  max-width: 100%;
  padding: 3px 10px 3px 8px;
  border-radius: 12px;
  outline-offset: -2px;
  background: var(--tone-wash);
  color: var(--tone-text);
  font-size: 12px;
  white-space: nowrap;
}

bdi {
  max-width: 150px;
  font-weight: 600;
}

.lucide {
  width: 13px;
  height: 13px;
  margin-right: 2px;
}

p {
  width: 100%;
  padding: 0 4px;
}
</style>
