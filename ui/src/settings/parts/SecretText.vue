<script setup lang="ts">
import CopyButton from "../../common/components/CopyButton.vue";

defineProps<{ text: string }>();
</script>

<template>
  <p class="row">
    <code class="grow truncate">{{ text }}</code>
    <CopyButton :text label="Copy the token" />
  </p>
</template>

<style scoped>
p {
  padding: 6px 6px 6px 12px;
  border-radius: var(--radius-control);
  background: var(--sunken);
}

code {
  user-select: all;
}
</style>
