<script setup lang="ts">
import { computed, ref } from "vue";
import CardHeader from "./CardHeader.vue";
import FoldFooter from "./FoldFooter.vue";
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
  <FoldFooter v-model="unfolded" :foldable :count="card.items.length" :more="card.more" />
</template>

<style scoped>
.none {
  padding: 0 16px 14px;
}

ul {
  padding: 0;
  list-style: none;
}
</style>
