<script setup lang="ts">
import { Lock, LockOpen } from "@lucide/vue";
import { computed } from "vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { createTask } from "../../common/requests";
import { openCategory, retry } from "../state/actions";
import { conversation } from "../state/conversation";
import { findGrant } from "../state/overview";
import type { CardOf } from "./kinds";
import SummaryRow from "./SummaryRow.vue";

const { card, inLastTurn } = defineProps<{ card: CardOf<"closed">; inLastTurn: boolean }>();

const opening = createTask();
const grant = computed(() => findGrant(card.node, card.category));
const isOpen = computed(() => grant.value?.access === "cloud" || grant.value?.access === card.needs);

async function openAndCarryOn() {
  const chat = conversation.id;
  if (!card.node || !(await openCategory(card.node, card.category, card.needs))) return;
  // The owner may have moved on while the question was up; "again" would then repeat something else.
  if (conversation.id === chat && inLastTurn) await retry();
}
</script>

<template>
  <SummaryRow :card :icon="isOpen ? LockOpen : Lock" :tone="isOpen ? 'neutral' : 'accent'">
    {{ card.shares }}
    <template #end>
      <StatusBadge v-if="isOpen" :badge="{ text: 'Open now', tone: 'good' }" />
      <button
        v-else-if="grant"
        class="button small primary"
        :disabled="opening.busy"
        @click="opening.run(openAndCarryOn)"
      >
        Open {{ grant.title }}{{ card.needs === "cloud" ? " to cloud models" : "" }}
      </button>
    </template>
  </SummaryRow>
</template>
