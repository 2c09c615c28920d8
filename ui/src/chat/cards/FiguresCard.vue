<script setup lang="ts">
import StatusBadge from "../../common/components/StatusBadge.vue";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";
import RingGauge from "./RingGauge.vue";

defineProps<{ card: CardOf<"figures"> }>();
</script>

<template>
  <CardHeader :card><StatusBadge v-if="card.status" :badge="card.status" /></CardHeader>
  <div v-if="card.gauges.length" class="gauges">
    <RingGauge v-for="(gauge, index) in card.gauges" :key="index" :gauge />
  </div>
  <dl v-if="card.facts.length">
    <div v-for="(fact, index) in card.facts" :key="index">
      <dt class="caption">{{ fact.label }}</dt>
      <dd class="plain-text">{{ fact.value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.gauges,
dl {
  gap: 12px 16px;
  padding: 0 16px 16px;
}

.gauges {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
}

dl {
  display: flex;
  flex-wrap: wrap;
  column-gap: 6cqw;
}

/* In a narrow card, three or more gauges stand side by side with their words beneath. */
@container (width < 540px) {
  .gauges:has(> :nth-child(3)) {
    grid-template-columns: repeat(3, 1fr);

    > * {
      flex-direction: column;
      gap: 6px;
      text-align: center;
    }
  }
}

.gauges + dl {
  padding-block: 12px 14px;
  border-top: 1px solid var(--line);
}

dd {
  font-weight: 500;
}
</style>
