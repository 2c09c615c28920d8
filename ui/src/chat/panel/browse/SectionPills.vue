<script setup lang="ts" generic="Section extends string">
import { nextTick } from "vue";
import { capitalize } from "../../../common/format";

defineProps<{ sections: readonly Section[] }>();
const chosen = defineModel<Section>({ required: true });

/** A section draws its own pills, so the one that was pressed may be replaced. */
async function choose(section: Section) {
  chosen.value = section;
  await nextTick();
  document.getElementById(`section-${section}`)?.focus();
}
</script>

<template>
  <div class="row wrap inset pills" role="group" aria-label="Sections">
    <button
      v-for="section in sections"
      :id="`section-${section}`"
      :key="section"
      :aria-pressed="section === chosen"
      @click="choose(section)"
    >
      {{ capitalize(section) }}
    </button>
  </div>
</template>

<style scoped>
.pills {
  gap: 2px;
}

button {
  padding: 4px 10px;
  border-radius: 14px;
  color: var(--text-soft);
  font-size: 13px;
  font-weight: 500;
}

button:hover {
  background: var(--hover);
  color: var(--text);
}

button[aria-pressed="true"] {
  background: var(--text);
  color: var(--side);
}
</style>
