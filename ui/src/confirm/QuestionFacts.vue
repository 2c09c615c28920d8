<script setup lang="ts">
import { ArrowDown, ArrowRight, TriangleAlert } from "@lucide/vue";
import { onKeyStroke, useResizeObserver, useScroll } from "@vueuse/core";
import { useTemplateRef } from "vue";
import CoreText from "../common/components/CoreText.vue";
import type { Confirmation } from "../protocol";
import { seenDownTo } from "./seen";

defineProps<{ question: Confirmation }>();
const allSeen = defineModel<boolean>("allSeen", { required: true });

const MORE_BAR_HEIGHT = 30;
/** Keeps a line or two in view from one page to the next. */
const OVERLAP = 40;
/** Up to this many characters, a value stands beside its label. */
const SHORT_VALUE = 70;

const facts = useTemplateRef("facts");
const { arrivedState, measure } = useScroll(facts, { onScroll: noteSeen });
let seen = 0;

function noteSeen() {
  if (!facts.value) return;
  seen = seenDownTo(seen, facts.value, MORE_BAR_HEIGHT);
  allSeen.value = seen >= facts.value.scrollHeight;
}

function showUnseen() {
  facts.value?.scrollTo({ top: seen - OVERLAP });
}

// The focus rests on Decline, from where no key would scroll the details.
onKeyStroke(["PageDown", "PageUp", "ArrowDown", "ArrowUp"], (event) => {
  event.preventDefault();
  const page = (facts.value?.clientHeight ?? 0) - MORE_BAR_HEIGHT - OVERLAP;
  facts.value?.scrollBy({ top: (event.key.startsWith("Page") ? page : OVERLAP) * (event.key.endsWith("Up") ? -1 : 1) });
});

useResizeObserver([facts, useTemplateRef("content")], () => {
  measure();
  noteSeen();
});
</script>

<template>
  <section ref="facts" aria-label="Details" :tabindex="arrivedState.top && arrivedState.bottom ? -1 : 0">
    <div ref="content">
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
            <span class="row new"
              ><ArrowRight class="soft" />
              <span class="visually-hidden">becomes</span>
              <strong>{{ change.to }}</strong></span
            >
          </dd>
        </div>
        <div v-for="(value, index) in question.values" :key="index" :class="{ long: value.value.length > SHORT_VALUE }">
          <dt>{{ value.label }}</dt>
          <dd>
            <code class="plain-text" dir="ltr">{{ value.value }}</code>
          </dd>
        </div>
      </dl>
      <ul v-if="question.consequences.length" class="stack" aria-label="Consequences">
        <li v-for="consequence in question.consequences" :key="consequence" data-tone="warning">
          <TriangleAlert /><span><CoreText :text="consequence" /></span>
        </li>
      </ul>
    </div>
    <button v-if="!allSeen" id="more" class="row" :style="{ '--height': `${MORE_BAR_HEIGHT}px` }" @click="showUnseen">
      <ArrowDown />{{ arrivedState.bottom ? "Show what you skipped" : "Read on to approve" }}
    </button>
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
  grid-template-columns: 132px 1fr;
  gap: 6px 14px;
  padding: 9px 0;
  border-bottom: 1px solid var(--line);
}

dl > .long {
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

.new {
  align-items: flex-start;
}

.new .lucide {
  height: 1.5em;
}

code {
  display: block;
  padding: 3px 10px;
  border-left: 3px solid var(--stake);
  background: var(--hover);
}

.long code {
  padding-block: 10px;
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

#more {
  position: sticky;
  bottom: 0;
  justify-content: center;
  width: calc(100% + 44px);
  height: var(--height);
  margin: calc(-1 * var(--height)) -22px 0;
  border-top: 1px solid var(--line-strong);
  outline-offset: -2px;
  background: var(--raised);
  font-size: 12.5px;
  font-weight: 600;
}
</style>
