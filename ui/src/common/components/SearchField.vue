<script setup lang="ts">
import { Search, X } from "@lucide/vue";
import { useTemplateRef } from "vue";
import IconButton from "./IconButton.vue";

defineProps<{ label: string }>();
const text = defineModel<string>({ required: true });
const input = useTemplateRef("input");

function clear(event: Event) {
  if (!text.value) return;
  event.stopPropagation();
  text.value = "";
  input.value?.focus();
}

defineExpose({ focus: () => (input.value?.focus(), input.value?.select()) });
</script>

<template>
  <div class="row search">
    <Search />
    <input
      ref="input"
      v-model="text"
      class="grow"
      role="searchbox"
      spellcheck="false"
      :aria-label="label"
      :placeholder="label"
      @keydown.esc="clear"
    />
    <IconButton v-if="text" :icon="X" label="Clear" tabindex="-1" @click="clear" />
  </div>
</template>

<style scoped>
.search {
  gap: 10px;
  height: 34px;
  padding: 0 2px 0 10px;
  border-radius: var(--radius-control);
  background: var(--hover);
  color: var(--text-faint);
}

.search:focus-within {
  outline: 2px solid var(--focus);
  outline-offset: -2px;
}

input {
  width: 0;
  height: 100%;
  outline: none;
  color: var(--text);
  font-size: 13.5px;
}
</style>
