<script setup lang="ts">
import { ArrowRight, TriangleAlert } from "@lucide/vue";
import { useScroll } from "@vueuse/core";
import { useTemplateRef } from "vue";
import type { Confirmation } from "../protocol";

defineProps<{ question: Confirmation }>();

const { arrivedState } = useScroll(useTemplateRef("facts"));
</script>

<template>
  <section ref="facts" aria-label="Details" :tabindex="arrivedState.top && arrivedState.bottom ? -1 : 0">
    <dl>
      <div>
        <dt>Asked by</dt>
        <dd>{{ question.asker }}</dd>
      </div>
      <div v-if="question.node">
        <dt>Node</dt>
        <dd>{{ question.node }}</dd>
      </div>
      <div v-for="(change, index) in question.changes" :key="index">
        <dt>{{ change.what }}</dt>
        <dd class="row wrap">
          <span class="soft">{{ change.from }}</span>
          <ArrowRight class="soft" />
          <span class="visually-hidden">becomes</span>
          <strong>{{ change.to }}</strong>
        </dd>
      </div>
      <div v-for="(value, index) in question.values" :key="index" class="quoted">
        <dt>{{ value.label }}</dt>
        <dd>
          <code class="plain-text" dir="ltr">{{ value.value }}</code>
        </dd>
      </div>
    </dl>
    <ul v-if="question.consequences.length" class="stack" aria-label="Consequences">
      <li v-for="consequence in question.consequences" :key="consequence" data-tone="warning">
        <TriangleAlert />{{ consequence }}
      </li>
    </ul>
    <p v-if="!arrivedState.bottom" class="more">There is more below</p>
  </section>
</template>

<style scoped>
section {
  flex: 1;
  padding: 8px 22px 0;
  overflow-y: auto;
  outline-offset: -4px;
}

dl > div {
  display: grid;
  grid-template-columns: 104px 1fr;
  gap: 6px 14px;
  padding: 9px 0;
  border-bottom: 1px solid var(--line);
}

dl > .quoted {
  grid-template-columns: 1fr;
}

dt {
  color: var(--text-faint);
}

dd {
  font-weight: 500;
}

.row {
  row-gap: 0;
}

code {
  display: block;
  padding: 10px 12px;
  border-left: 3px solid var(--stake);
  background: var(--hover);
}

ul {
  gap: 8px;
  padding: 14px 0;
  font-size: 13.5px;
  line-height: 1.45;
}

li {
  display: flex;
  gap: 10px;
}

li .lucide {
  margin-top: 2px;
  color: var(--tone-text);
}

.more {
  position: sticky;
  bottom: 0;
  margin: -26px -22px 0;
  background: var(--raised);
  font-size: 12px;
  font-weight: 600;
  line-height: 26px;
  text-align: center;
}
</style>
