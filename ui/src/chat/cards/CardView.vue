<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import type { Card } from "../../protocol";
import ActionButtons from "../parts/ActionButtons.vue";
import AppsCard from "./AppsCard.vue";
import ClosedCard from "./ClosedCard.vue";
import FiguresCard from "./FiguresCard.vue";
import LinkCard from "./LinkCard.vue";
import ReceiptCard from "./ReceiptCard.vue";
import TableCard from "./TableCard.vue";

defineProps<{ card: Card; inLastTurn: boolean }>();

const ChartCard = defineAsyncComponent(() => import("./ChartCard.vue"));
const LogCard = defineAsyncComponent(() => import("./LogCard.vue"));
</script>

<template>
  <section
    class="panel card"
    :aria-label="card.title"
    :data-card="card.kind"
    :data-state="card.kind === 'receipt' ? card.state : undefined"
  >
    <FiguresCard v-if="card.kind === 'figures'" :card />
    <TableCard v-else-if="card.kind === 'table'" :card />
    <ChartCard v-else-if="card.kind === 'chart'" :card />
    <AppsCard v-else-if="card.kind === 'apps'" :card />
    <LogCard v-else-if="card.kind === 'log'" :card />
    <LinkCard v-else-if="card.kind === 'link'" :card />
    <ReceiptCard v-else-if="card.kind === 'receipt'" :card />
    <ClosedCard v-else :card :in-last-turn />
    <ActionButtons class="actions" :actions="card.actions" :node="card.node" />
  </section>
</template>

<style scoped>
.card {
  container-type: inline-size;
  overflow: hidden;
  font-size: 13.5px;
}

.actions {
  padding: 11px 16px;
  border-top: 1px solid var(--line);
}
</style>
