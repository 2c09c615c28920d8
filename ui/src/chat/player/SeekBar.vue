<script setup lang="ts">
import { computed, ref } from "vue";
import { formatClock } from "../../common/format";
import type { Deck } from "./deck";
import RangeSlider from "./RangeSlider.vue";
import { skip } from "./remote";

const { deck } = defineProps<{ deck: Deck }>();

/** It seeks on release, since each seek is a request to the node. */
const dragged = ref<number>();
const shown = computed(() => dragged.value ?? deck.position);

function settle(seconds: number) {
  dragged.value = undefined;
  deck.seek(seconds);
}
</script>

<template>
  <div class="row seek caption numeric">
    <time>{{ formatClock(shown * 1000) }}</time>
    <RangeSlider
      class="grow"
      label="Position"
      :value="deck.duration && shown"
      :max="deck.duration"
      :disabled="!deck.duration"
      :aria-valuetext="formatClock(shown * 1000)"
      @slide="dragged = $event"
      @settle="settle"
      @keydown.left.prevent.stop="skip(-1)"
      @keydown.right.prevent.stop="skip(1)"
    />
    <time>{{ deck.duration ? formatClock(deck.duration * 1000) : "–:––" }}</time>
  </div>
</template>

<style scoped>
.seek {
  gap: 10px;
  font-size: 11.5px;
}

time {
  flex: none;
  min-width: 30px;
}

time:first-child {
  text-align: right;
}
</style>
