<script setup lang="ts">
import { MODES } from "../../protocol";
import { MODE_ICONS } from "../parts/modeIcons";
import { retry } from "../state/actions";
import { pickedMode } from "../state/mode";
import type { CardOf } from "./kinds";
import SummaryRow from "./SummaryRow.vue";

defineProps<{ card: CardOf<"other_mode">; inLastTurn: boolean }>();

function switchAndCarryOn() {
  pickedMode.value = "auto";
  return retry();
}
</script>

<template>
  <SummaryRow :card :icon="MODE_ICONS[card.mode]" tone="accent">
    {{ MODES[card.mode].purpose }}.
    <template #end>
      <button v-if="inLastTurn" class="button small primary" @click="switchAndCarryOn">Switch to Auto</button>
    </template>
  </SummaryRow>
</template>
