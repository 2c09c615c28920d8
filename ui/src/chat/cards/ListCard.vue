<script setup lang="ts">
import { ChevronDown, ChevronUp } from "@lucide/vue";
import { computed, ref } from "vue";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";
import ListRow from "./ListRow.vue";

const { card } = defineProps<{ card: CardOf<"list"> }>();

const FOLDED_ROWS = 6;

const unfolded = ref(false);
// Folding away a row or two would save no more room than the button takes.
const foldable = computed(() => card.items.length > FOLDED_ROWS + 2);
const folded = computed(() => foldable.value && !unfolded.value);
const shown = computed(() => (folded.value ? card.items.slice(0, FOLDED_ROWS) : card.items));
</script>

<template>
  <CardHeader :card />
  <p v-if="!card.items.length" class="caption none">There is nothing to list.</p>
  <ul v-else>
    <ListRow v-for="(item, index) in shown" :key="index" :item :node="card.node" />
  </ul>
  <footer v-if="foldable || card.more" class="row">
    <button v-if="foldable" class="button small quiet" :aria-expanded="unfolded" @click="unfolded = !unfolded">
      <component :is="unfolded ? ChevronUp : ChevronDown" />{{
        unfolded ? "Show fewer" : `Show all ${card.items.length}`
      }}
    </button>
    <span v-if="card.more" class="caption more">{{ card.more.toLocaleString("en") }} more not listed</span>
  </footer>
</template>

<style scoped>
.none {
  padding: 0 16px 14px;
}

ul {
  padding: 0;
  list-style: none;
}

footer {
  min-height: 40px;
  padding: 0 16px 0 6px;
  border-top: 1px solid var(--line);
}

.more {
  margin-left: auto;
}
</style>
