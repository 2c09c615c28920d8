<script setup lang="ts">
import { CircleAlert, Unplug } from "@lucide/vue";
import type { Problem } from "../../protocol";
import BlankState from "./BlankState.vue";

defineProps<{ title: string; problem: Problem }>();
defineEmits<{ retry: [] }>();
</script>

<template>
  <BlankState :icon="problem.code === 'offline' ? Unplug : CircleAlert" tone="bad" :title :text="problem.message">
    <button class="button small" @click="$emit('retry')">Try again</button>
  </BlankState>
</template>
