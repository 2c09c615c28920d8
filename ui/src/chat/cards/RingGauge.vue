<script setup lang="ts">
import { formatWholePercent } from "../../common/format";
import type { Gauge } from "../../protocol";

defineProps<{ gauge: Gauge }>();
</script>

<template>
  <div class="row gauge" :data-tone="gauge.tone === 'neutral' ? 'accent' : gauge.tone">
    <svg v-if="gauge.percent === null" viewBox="0 0 60 60" role="img" :aria-label="`${gauge.label}: unknown`">
      <circle class="unknown" cx="30" cy="30" r="27" pathLength="100" />
      <text x="30" y="35">?</text>
    </svg>
    <svg v-else viewBox="0 0 60 60" role="meter" :aria-label="gauge.label" :aria-valuenow="gauge.percent">
      <circle cx="30" cy="30" r="27" />
      <circle
        class="filled"
        cx="30"
        cy="30"
        r="27"
        pathLength="100"
        transform="rotate(-90 30 30)"
        :stroke-dasharray="`${gauge.percent} 101`"
      />
      <text x="30" y="35">{{ formatWholePercent(gauge.percent) }}</text>
    </svg>
    <div class="grow">
      <strong>{{ gauge.label }}</strong>
      <p class="caption">{{ gauge.detail || (gauge.percent === null ? "Unknown" : "") }}</p>
    </div>
  </div>
</template>

<style scoped>
.gauge {
  gap: 12px;
  line-height: 1.35;
}

svg {
  flex: none;
  width: 60px;
}

circle {
  fill: none;
  stroke: var(--selected);
  stroke-width: 5;
}

.filled {
  stroke: var(--tone);
  stroke-linecap: round;
}

.unknown {
  stroke: var(--line-strong);
  stroke-dasharray: 2 3;
}

text {
  fill: var(--text);
  font-size: 14px;
  font-weight: 600;
  text-anchor: middle;
}

strong {
  font-weight: 500;
}
</style>
