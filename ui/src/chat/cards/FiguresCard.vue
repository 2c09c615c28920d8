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
    <div v-for="(fact, index) in card.facts" :key="index" :class="{ long: fact.value.length > 44 }">
      <dt class="caption">{{ fact.label }}</dt>
      <dd class="plain-text">{{ fact.value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.gauges,
dl {
  display: grid;
  gap: 12px 16px;
  padding: 0 16px 16px;
}

.gauges {
  grid-template-columns: repeat(auto-fit, minmax(150px, 1fr));
}

dl {
  grid-template-columns: repeat(auto-fill, minmax(max(96px, 22%), 1fr));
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

.long {
  grid-column: 1 / -1;
}

dd {
  font-weight: 500;
}
</style>
