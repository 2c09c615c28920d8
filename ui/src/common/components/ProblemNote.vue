<script setup lang="ts">
import type { Problem } from "../../protocol";
import CalloutBox from "./CalloutBox.vue";

defineProps<{ problem: Problem | undefined }>();
</script>

<template>
  <CalloutBox v-if="problem" tone="bad">{{ problem.message }}</CalloutBox>
</template>
