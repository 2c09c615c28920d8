<script setup lang="ts">
// The native dialog traps the focus, closes on Escape and gives the focus back.

import { onMounted, useTemplateRef } from "vue";

defineEmits<{ close: [] }>();

const dialog = useTemplateRef("dialog");
const close = () => dialog.value?.close();
onMounted(() => dialog.value?.showModal());

defineExpose({ close });
</script>

<template>
  <dialog ref="dialog" class="popup" @click.self="close" @close="$emit('close')">
    <slot :close />
  </dialog>
</template>

<style scoped>
dialog {
  padding: 0;
  outline: none;
}
</style>
