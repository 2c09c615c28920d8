<script setup lang="ts">
// Asks in place before a step is taken. The focus starts on Cancel, so that a second Enter agrees to nothing.

import { onBeforeUnmount, onMounted, useTemplateRef } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";

defineProps<{ verb: string }>();
defineEmits<{ agree: []; cancel: [] }>();

const opener = document.activeElement;
const cancel = useTemplateRef("cancel");

onMounted(() => cancel.value?.focus());
onBeforeUnmount(() => {
  if (opener instanceof HTMLElement && cancel.value?.parentElement?.contains(document.activeElement)) opener.focus();
});
</script>

<template>
  <CalloutBox tone="warning" @keydown.esc="$emit('cancel')">
    <slot />
    <template #action>
      <button ref="cancel" type="button" class="button small quiet" @click="$emit('cancel')">Cancel</button>
      <button type="button" class="button small" @click="$emit('agree')">{{ verb }}</button>
    </template>
  </CalloutBox>
</template>
