<script setup lang="ts" generic="Value extends string">
import { Check } from "@lucide/vue";

defineProps<{ label: string; options: { value: Value; label: string; hint?: string }[] }>();
/** In the order picked. */
const chosen = defineModel<Value[]>({ required: true });

function toggle(value: Value) {
  chosen.value = chosen.value.includes(value)
    ? chosen.value.filter((other) => other !== value)
    : [...chosen.value, value];
}
</script>

<template>
  <div class="field" role="group" :aria-label="label">
    {{ label }}
    <div class="row wrap">
      <button
        v-for="option in options"
        :key="option.value"
        type="button"
        class="button small"
        data-tone="accent"
        :aria-pressed="chosen.includes(option.value)"
        :title="option.hint"
        @click="toggle(option.value)"
      >
        <Check v-if="chosen.includes(option.value)" />{{ option.label }}
      </button>
    </div>
    <slot />
  </div>
</template>

<style scoped>
.wrap {
  gap: 6px;
}

.button[aria-pressed="true"] {
  border-color: var(--tone-line);
  background: var(--tone-wash);
  color: var(--tone-text);
}
</style>
