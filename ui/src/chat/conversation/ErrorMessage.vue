<script setup lang="ts">
import { RotateCw } from "@lucide/vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import type { Problem } from "../../protocol";
import { retry } from "../state/actions";

defineProps<{ problem: Problem; retryable: boolean }>();
</script>

<template>
  <CalloutBox :tone="problem.code === 'cancelled' ? 'neutral' : 'bad'">
    <CoreText :text="problem.message" />
    <template v-if="retryable" #action>
      <button class="button small" @click="retry"><RotateCw />Retry</button>
    </template>
  </CalloutBox>
</template>
