<script setup lang="ts">
import { Cpu, RotateCw } from "@lucide/vue";
import { computed } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import type { ChainLink, Problem } from "../../protocol";
import { newChat, retry } from "../state/actions";
import { modelStatus } from "../state/overview";
import { pickedModel, pinFor } from "../state/pinnedModel";

defineProps<{ problem: Problem; retryable: boolean }>();

const onThisComputer = computed(() =>
  modelStatus.data?.chain.find(({ provider, model }) => model.local && provider !== "node"),
);

function retryWith(link: ChainLink) {
  pickedModel.value = pinFor(link);
  return retry();
}
</script>

<template>
  <CalloutBox :tone="problem.code === 'cancelled' ? 'neutral' : 'bad'">
    <CoreText :text="problem.message" />
    <template v-if="retryable" #action>
      <!-- The chat still holds the secret, so a plain retry would be stopped again. -->
      <template v-if="problem.code === 'holds_secret'">
        <button v-if="onThisComputer" class="button small" @click="retryWith(onThisComputer)">
          <Cpu />Use the local model
        </button>
        <button class="button small" @click="newChat">New chat</button>
      </template>
      <button v-else class="button small" @click="retry"><RotateCw />Retry</button>
    </template>
  </CalloutBox>
</template>
