<script setup lang="ts">
import { ChevronDown } from "@lucide/vue";
import { useTextareaAutosize } from "@vueuse/core";
import { computed, useTemplateRef } from "vue";
import type { JsonValue, SkillField } from "../protocol";
import { valueText } from "./rows";

/** `alone` if it is the whole result, which needs no label. */
const { field } = defineProps<{ field: SkillField; alone: boolean; code: boolean }>();
const value = defineModel<JsonValue>();

const SWITCH = [
  { value: "true", label: "On" },
  { value: "false", label: "Off" },
];

// The core reads numbers and switches from text, and says what is wrong with them.
const text = computed({
  get: () => valueText(value.value),
  set: (typed) => (value.value = field.type === "list" ? typed.split("\n") : typed),
});
const options = computed(() =>
  field.type === "switch" ? SWITCH : field.choices.map((choice) => ({ value: choice, label: choice })),
);
const isLong = computed(() => field.type === "long_text" || field.type === "list");
useTextareaAutosize({ element: useTemplateRef<HTMLTextAreaElement>("area"), input: text });
</script>

<template>
  <label :class="{ long: isLong }" :title="field.description">
    <span :class="alone ? 'visually-hidden' : 'caption'">{{ field.label }}</span>
    <textarea
      v-if="isLong"
      ref="area"
      v-model="text"
      class="input"
      :class="{ code }"
      :name="field.name"
      dir="auto"
      spellcheck="false"
    />
    <span v-else-if="options.length" class="choice">
      <select v-model="text" class="input" :name="field.name">
        <option v-if="field.optional" value="">No change</option>
        <option v-for="option in options" :key="option.value" :value="option.value">{{ option.label }}</option>
      </select>
      <ChevronDown />
    </span>
    <input
      v-else
      v-model="text"
      class="input"
      :name="field.name"
      :placeholder="field.optional ? 'No change' : undefined"
      dir="auto"
    />
  </label>
</template>

<style scoped>
label {
  display: grid;
  flex: 1 1 150px;
  gap: 4px;
  min-width: 0;
}

.long {
  flex-basis: 100%;
}

textarea {
  box-sizing: content-box;
  width: auto;
  padding: 0 12px;
  border-block: 10px solid transparent;
  border-inline: 0;
  outline: 1px solid var(--line-strong);
  outline-offset: -1px;
  line-height: 1.55;
  resize: none;
}

.code {
  font: 12.5px/1.55 var(--mono);
}

.choice {
  position: relative;
}

select {
  appearance: none;
  font-family: inherit;
}

.choice .lucide {
  position: absolute;
  top: 11px;
  right: 10px;
  color: var(--text-faint);
  pointer-events: none;
}
</style>
