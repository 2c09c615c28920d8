<script setup lang="ts" generic="Value extends string">
// Buttons rather than radios: an arrow key passing over an option must not widen access.

import type { Tone } from "../../protocol";

defineProps<{ label: string; options: { value: Value; label: string; tone?: Tone }[]; chosen: Value | undefined }>();
defineEmits<{ choose: [value: Value] }>();
</script>

<template>
  <div class="segments" role="group" :aria-label="label">
    <button
      v-for="option in options"
      :key="option.value"
      type="button"
      :aria-pressed="option.value === chosen"
      :data-tone="option.tone"
      @click="$emit('choose', option.value)"
    >
      {{ option.label }}
    </button>
  </div>
</template>

<style scoped>
.segments {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  width: fit-content;
  max-width: 100%;
  padding: 3px;
  border-radius: 11px;
  background: var(--hover);
}

button {
  padding: 4px 12px;
  border-radius: 8px;
  outline-offset: 0;
  color: var(--text-soft);
  font-size: 13px;
  font-weight: 500;
}

button:hover {
  color: var(--text);
}

[aria-pressed="true"] {
  background: light-dark(#fff, #ffffff1f);
  box-shadow: inset 0 0 0 1px var(--line-strong);
  color: var(--text);
}

[aria-pressed="true"][data-tone] {
  background: color-mix(in srgb, var(--tone) 20%, light-dark(#fff, #0000));
  box-shadow: inset 0 0 0 1px var(--tone-line);
  color: var(--tone-text);
}
</style>
