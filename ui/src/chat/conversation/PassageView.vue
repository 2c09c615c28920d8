<script setup lang="ts">
// A document, open at a cited passage. It is read through the gate like any file, and kept in no chat.

import { ArrowDown, ArrowUp, X } from "@lucide/vue";
import { computed, nextTick, useTemplateRef } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CopyButton from "../../common/components/CopyButton.vue";
import FailedState from "../../common/components/FailedState.vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { Citation } from "../../protocol";
import ModalLayer from "../parts/ModalLayer.vue";
import { aroundQuote } from "./quote";

const { citation } = defineProps<{ citation: Citation }>();

const CONTEXT_CHARS = 3000;
const STEP_BACK_CHARS = 15_000;

const first = Math.max(citation.offset - CONTEXT_CHARS, 0);
let offset = first;
const page = createQuery(async () => {
  const args = { node: citation.node, path: citation.path, offset };
  const card = await everyday({ type: "peek", call: { tool: "file_read", args } });
  return card.kind === "document" ? card : undefined;
});

const start = computed(() => page.data?.citation.offset ?? 0);
const end = computed(() => start.value + [...(page.data?.text ?? "")].length);
const parts = computed(() => aroundQuote(page.data?.text ?? "", citation.quote, citation.offset - start.value));
const hasMoved = computed(() => citation.quote && start.value === first && !parts.value.quoted);

const scroller = useTemplateRef("scroller");
const cited = useTemplateRef("cited");

async function turnTo(wanted: number) {
  offset = Math.max(wanted, 0);
  await page.reload();
  await nextTick();
  scroller.value?.focus();
  if (offset === first) cited.value?.scrollIntoView({ block: "center" });
  else scroller.value?.scrollTo(0, 0);
}

void turnTo(first);
</script>

<template>
  <ModalLayer v-slot="{ close }" class="sheet" aria-labelledby="passage-title">
    <header class="row">
      <div class="grow names">
        <h2 id="passage-title" class="truncate">
          <bdi>{{ citation.path.split("/").at(-1) }}</bdi>
          <span v-if="citation.spot" class="soft"> · {{ citation.spot }}</span>
        </h2>
        <p class="caption truncate">
          <bdi>{{ citation.path }}</bdi> on {{ citation.node }}
        </p>
      </div>
      <CopyButton v-if="citation.quote" :text="citation.quote" label="Copy the passage" />
      <IconButton :icon="X" label="Close" @click="close" />
    </header>
    <div ref="scroller" class="scroller" tabindex="0" role="region" aria-label="Text" :aria-busy="page.loading">
      <FailedState v-if="page.problem" title="This did not open" :problem="page.problem" @retry="turnTo(offset)" />
      <template v-else-if="page.data">
        <CalloutBox v-if="hasMoved" tone="warning"
          >The file has changed, and no longer has this passage here.</CalloutBox
        >
        <CalloutBox v-if="page.data.gaps" tone="neutral">{{ page.data.gaps }}</CalloutBox>
        <p class="plain-text text" :class="{ table: citation.spot?.startsWith('row') }" dir="auto">
          <span>{{ start > 0 ? "…" : "" }}{{ parts.before }}</span>
          <mark ref="cited">{{ parts.quoted }}</mark>
          <span>{{ parts.after }}</span>
        </p>
      </template>
      <LoadingRows v-else-if="page.loading" />
      <p v-else class="caption">It is empty.</p>
    </div>
    <footer v-if="page.data && (start > 0 || end < page.data.length)" class="row">
      <button class="button small" :disabled="start === 0" @click="turnTo(start - STEP_BACK_CHARS)">
        <ArrowUp />Earlier
      </button>
      <span class="grow caption numeric place">
        {{ Math.floor((100 * start) / page.data.length) }}–{{ Math.ceil((100 * end) / page.data.length) }}% of the text
      </span>
      <button class="button small" :disabled="end >= page.data.length" @click="turnTo(end)"><ArrowDown />Later</button>
    </footer>
  </ModalLayer>
</template>

<style scoped>
.sheet[open] {
  display: flex;
  flex-direction: column;
  width: 720px;
  height: min(640px, 86vh);
}

header {
  padding: 16px 16px 14px 26px;
  border-bottom: 1px solid var(--line);
}

.names {
  min-width: 0;
}

h2 {
  font-size: 16px;
}

h2 .soft {
  font-weight: 400;
}

.scroller {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 12px;
  padding: 20px 26px;
  overflow: auto;
  outline: none;
}

.text {
  font-size: 14.5px;
  line-height: 1.7;
}

.table {
  font-size: 13.5px;
  white-space: pre;
}

mark:not(:empty) {
  padding: 2px 0;
}

footer {
  padding: 10px 16px;
  border-top: 1px solid var(--line);
}

.place {
  text-align: center;
}
</style>
