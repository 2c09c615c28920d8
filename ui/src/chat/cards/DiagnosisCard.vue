<script setup lang="ts">
import { CircleCheck, CornerDownRight, Hourglass, Stethoscope } from "@lucide/vue";
import { computed } from "vue";
import CopyButton from "../../common/components/CopyButton.vue";
import CoreText from "../../common/components/CoreText.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { lineTone } from "../parts/logs";
import type { CardOf } from "./kinds";

const { card } = defineProps<{ card: CardOf<"diagnosis"> }>();

const icon = computed(() => {
  if (card.status.tone === "good") return CircleCheck;
  return card.status.tone === "busy" ? Hourglass : Stethoscope;
});
</script>

<template>
  <header :data-tone="card.status.tone">
    <div class="row identity">
      <span class="emblem"><component :is="icon" /></span>
      <h3 class="truncate">{{ card.title }}</h3>
      <span class="grow truncate caption">{{ card.node }}</span>
      <StatusBadge :badge="card.status" />
    </div>
    <p class="cause">{{ card.cause }}</p>
  </header>
  <section v-if="card.evidence.length" class="evidence" aria-label="Evidence">
    <div class="row">
      <h4 class="grow caption">From the log</h4>
      <CopyButton :text="card.evidence.join('\n')" label="Copy these lines" />
    </div>
    <ol>
      <li v-for="(line, index) in card.evidence" :key="index" :data-tone="lineTone(line) ?? 'neutral'">
        <code class="plain-text" dir="ltr">{{ line }}</code>
      </li>
    </ol>
  </section>
  <section class="next" aria-label="Next step">
    <CornerDownRight />
    <p class="grow"><strong>Next step.</strong> <CoreText :text="card.next_step" /></p>
  </section>
  <dl v-if="card.facts.length" class="row wrap caption">
    <div v-for="(fact, index) in card.facts" :key="index">
      <dt>{{ fact.label }}</dt>
      <dd class="soft">{{ fact.value }}</dd>
    </div>
  </dl>
</template>

<style scoped>
header {
  padding: 14px 16px;
  background: linear-gradient(to right, var(--tone-wash), var(--base-clear) 85%);
}

.identity .emblem {
  margin-right: 4px;
}

h3 {
  font-size: 14px;
}

.cause {
  margin-top: 12px;
  font-size: 16px;
  font-weight: 550;
  letter-spacing: -0.01em;
  line-height: 1.4;
}

.evidence,
.next {
  border-top: 1px solid var(--line);
}

.evidence {
  padding: 4px 10px 12px 16px;
  background: var(--sunken);
}

h4 {
  font-weight: 500;
}

ol {
  display: grid;
  gap: 6px;
  padding: 0 6px 0 0;
  list-style: none;
}

li {
  padding-left: 10px;
  border-left: 2px solid var(--tone);
}

li code {
  display: block;
  font-size: 12px;
}

.next {
  display: flex;
  gap: 10px;
  padding: 12px 16px;
}

.next > .lucide {
  margin-top: 2px;
  color: var(--accent-text);
}

dl {
  gap: 2px 16px;
  margin-top: -4px;
  padding: 0 16px 12px 42px;
}

dt,
dd {
  display: inline;
}

dd {
  margin-left: 5px;
}
</style>
