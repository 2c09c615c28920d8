<script setup lang="ts">
import { ExternalLink, Globe } from "@lucide/vue";
import CopyButton from "../../common/components/CopyButton.vue";
import { openLink } from "../state/actions";
import type { CardOf } from "./kinds";
import SummaryRow from "./SummaryRow.vue";

defineProps<{ card: CardOf<"link"> }>();
</script>

<template>
  <SummaryRow :card :icon="Globe" tone="busy">
    {{ card.url }}
    <template #end>
      <CopyButton :text="card.url" label="Copy the address" />
      <button v-if="!card.actions.length" class="button small" @click="openLink(card.url)"><ExternalLink />Open</button>
    </template>
  </SummaryRow>
</template>
