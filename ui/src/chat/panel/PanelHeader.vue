<script setup lang="ts">
import { X } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import { closePanel } from "../state/layout";

defineProps<{ title: string; detail?: string }>();
</script>

<template>
  <header class="row">
    <slot name="start" />
    <h2 class="truncate">{{ title }}</h2>
    <span class="grow truncate caption">{{ detail }}</span>
    <slot />
    <IconButton :icon="X" label="Close the panel" @click="closePanel" />
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: 54px;
  padding: 0 10px 0 18px;
}

h2 {
  font-size: 15px;
}
</style>
