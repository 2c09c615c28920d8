<script setup lang="ts">
import type { Card } from "../../protocol";

defineProps<{ card: Card }>();
</script>

<template>
  <header class="row">
    <h3 class="truncate">{{ card.title }}</h3>
    <span class="grow truncate caption">{{ card.node }}</span>
    <slot />
  </header>
</template>

<style scoped>
header {
  height: 50px;
  padding: 0 16px;
}

.caption {
  padding-top: 2px;
}

h3 {
  font-size: 14px;
}
</style>
