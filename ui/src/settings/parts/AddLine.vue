<script setup lang="ts">
// One field and its button, for adding to a list.

defineProps<{ label: string; placeholder: string; verb: string }>();
defineEmits<{ add: [] }>();
const typed = defineModel<string>({ required: true });
</script>

<template>
  <form class="row" @submit.prevent="$emit('add')">
    <input v-model.trim="typed" class="input grow" :aria-label="label" :placeholder spellcheck="false" />
    <button class="button" :disabled="!typed">{{ verb }}</button>
    <slot />
  </form>
</template>
