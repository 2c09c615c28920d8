<script setup lang="ts">
import type { Problem } from "../../protocol";
import CalloutBox from "./CalloutBox.vue";
import CoreText from "./CoreText.vue";

defineProps<{ problem: Problem | undefined }>();
</script>

<template>
  <CalloutBox v-if="problem" tone="bad"><CoreText :text="problem.message" /></CalloutBox>
</template>
