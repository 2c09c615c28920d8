<script setup lang="ts">
const { value, max } = defineProps<{ value: number; max: number; label: string }>();
const emit = defineEmits<{ slide: [value: number]; settle: [value: number] }>();

const valueOf = (event: Event) => (event.target as HTMLInputElement).valueAsNumber;
</script>

<template>
  <input
    type="range"
    step="any"
    :max
    :value
    :aria-label="label"
    :style="{ '--filled': `${max ? (100 * value) / max : 0}%` }"
    @input="emit('slide', valueOf($event))"
    @change="emit('settle', valueOf($event))"
  />
</template>

<style scoped>
input {
  min-width: 0;
  height: 18px;
  border-radius: 4px;
  appearance: none;
  cursor: pointer;
  --fill: var(--text-soft);
}

input:is(:hover, :focus-visible):enabled {
  --fill: var(--accent);
}

input:disabled {
  cursor: default;
}

input::-webkit-slider-runnable-track {
  height: 4px;
  border-radius: 2px;
  background: linear-gradient(90deg, var(--fill) var(--filled), var(--line-strong) var(--filled));
}

input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  margin-top: -4px;
  border: 0;
  border-radius: 50%;
  appearance: none;
  background: var(--text);
  opacity: 0;
}

input:is(:hover, :focus-visible):enabled::-webkit-slider-thumb {
  opacity: 1;
}
</style>
