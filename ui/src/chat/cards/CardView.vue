<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import type { Card } from "../../protocol";
import ActionButtons from "../parts/ActionButtons.vue";
import LastKnown from "../parts/LastKnown.vue";
import AppsCard from "./AppsCard.vue";
import ClosedCard from "./ClosedCard.vue";
import DiagnosisCard from "./DiagnosisCard.vue";
import FiguresCard from "./FiguresCard.vue";
import LinkCard from "./LinkCard.vue";
import ListCard from "./ListCard.vue";
import OtherModeCard from "./OtherModeCard.vue";
import ReceiptCard from "./ReceiptCard.vue";
import TableCard from "./TableCard.vue";
import TextCard from "./TextCard.vue";

defineProps<{ card: Card; inLastTurn: boolean }>();

const ChartCard = defineAsyncComponent(() => import("./ChartCard.vue"));
const ManualCard = defineAsyncComponent(() => import("./ManualCard.vue"));
const PassagesCard = defineAsyncComponent(() => import("./PassagesCard.vue"));
const LogCard = defineAsyncComponent(() => import("./LogCard.vue"));
</script>

<template>
  <section
    class="panel card"
    :aria-label="card.title"
    :class="{ stale: card.as_of !== null }"
    :data-card="card.kind"
    :data-state="card.kind === 'receipt' ? card.state : undefined"
  >
    <LastKnown v-if="card.as_of !== null" :at="card.as_of" />
    <FiguresCard v-if="card.kind === 'figures'" :card />
    <TableCard v-else-if="card.kind === 'table'" :card />
    <ChartCard v-else-if="card.kind === 'chart'" :card />
    <AppsCard v-else-if="card.kind === 'apps'" :card />
    <LogCard v-else-if="card.kind === 'log'" :card />
    <ListCard v-else-if="card.kind === 'list'" :card />
    <TextCard v-else-if="card.kind === 'text' || card.kind === 'document'" :card />
    <PassagesCard v-else-if="card.kind === 'passages'" :card />
    <ManualCard v-else-if="card.kind === 'manual'" :card />
    <OtherModeCard v-else-if="card.kind === 'other_mode'" :card :in-last-turn />
    <DiagnosisCard v-else-if="card.kind === 'diagnosis'" :card />
    <LinkCard v-else-if="card.kind === 'link'" :card />
    <ReceiptCard v-else-if="card.kind === 'receipt'" :card />
    <ClosedCard v-else :card :in-last-turn />
    <ActionButtons class="actions" :actions="card.actions" :node="card.node" :advised="card.kind === 'diagnosis'" />
  </section>
</template>

<style scoped>
.card {
  container-type: inline-size;
  overflow: hidden;
  font-size: 13.5px;
}

/* Green would say that all is well now. */
.stale > :deep(:not(.last-known)) {
  filter: grayscale(1);
}

.actions {
  padding: 11px 16px;
  border-top: 1px solid var(--line);
}
</style>
