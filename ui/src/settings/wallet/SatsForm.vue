<script setup lang="ts">
import { ref, useId, watch } from "vue";

const { sats, least = 1 } = defineProps<{ label: string; verb: string; sats: number; busy: boolean; least?: number }>();
defineEmits<{ submit: [sats: number] }>();

const id = useId();
const typed = ref(sats);

watch(
  () => sats,
  () => (typed.value = sats),
);
</script>

<template>
  <form class="field" :aria-label="label" @submit.prevent="$emit('submit', typed)">
    <label :for="id">{{ label }}</label>
    <div class="row">
      <input :id v-model.number="typed" class="input grow numeric" type="number" :min="least" step="1" required />
      <span class="caption">sats</span>
      <button class="button" :disabled="busy">{{ verb }}</button>
    </div>
  </form>
</template>
