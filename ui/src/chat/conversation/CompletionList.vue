<script setup lang="ts">
import { watch } from "vue";
import { everyday } from "../../common/shell";
import { chatNode } from "../state/conversation";
import { mode } from "../state/mode";
import { createCompletion } from "./completion";

/** `typed` is empty unless the owner has just typed it. */
const { typed } = defineProps<{ typed: string }>();
const emit = defineEmits<{ accept: [option: string] }>();

const completion = createCompletion(
  (text) => everyday({ type: "complete", node: chatNode.value?.name ?? null, mode: mode.value.mode, text }),
  (option) => emit("accept", option),
);
const matched = (option: string) => (option.toLowerCase().startsWith(typed.toLowerCase()) ? typed.length : 0);

watch(() => typed, completion.offer, { immediate: true });
defineExpose({ completion });
</script>

<template>
  <!-- A press must not take the focus from the box, whose blur closes the list. -->
  <ul
    v-show="completion.options.length"
    id="completions"
    class="popup"
    role="listbox"
    aria-label="Completions"
    @mousedown.prevent
  >
    <li
      v-for="(option, index) in completion.options"
      :id="`completion-${index}`"
      :key="option"
      class="nav-item"
      role="option"
      :aria-selected="index === completion.chosen"
      @click="completion.take(index)"
    >
      <span class="grow truncate"
        >{{ option.slice(0, matched(option)) }}<strong>{{ option.slice(matched(option)) }}</strong></span
      >
      <kbd v-if="index === (completion.chosen ?? 0)" aria-hidden="true">Tab</kbd>
    </li>
  </ul>
</template>

<style scoped>
ul {
  position: absolute;
  inset: auto 0 calc(100% + 6px);
  z-index: 2;
  padding: 6px;
  list-style: none;
}

li {
  padding-left: 12px;
  cursor: pointer;
}

li[aria-selected="true"] {
  background: var(--selected);
}

strong {
  color: var(--text);
  font-weight: 500;
}
</style>
