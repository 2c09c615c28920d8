<script setup lang="ts">
import { ChevronDown, ChevronUp, ListFilter, ScrollText, SearchX } from "@lucide/vue";
import { computed, nextTick, onMounted, ref, useTemplateRef, watch } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import CopyButton from "../../common/components/CopyButton.vue";
import IconButton from "../../common/components/IconButton.vue";
import SearchField from "../../common/components/SearchField.vue";
import { plural } from "../../common/format";
import HelpPoint from "../../skills/HelpPoint.vue";
import { conversation } from "../state/conversation";
import { lineTone, type LogLine, matchingLines, numberLines } from "./logs";
import MarkedText from "./MarkedText.vue";
import { matcher } from "./search";
import VirtualList from "./VirtualList.vue";

const { lines, autofocus } = defineProps<{ lines: string[]; app: string; node: string | null; autofocus?: boolean }>();

/** As much as leaves a small model room to answer. */
const MOST_EXPLAINED = 6000;

const query = ref("");
const onlyMatches = ref(false);
const position = ref(0);
const list = useTemplateRef("list");
const search = useTemplateRef("search");

const pattern = computed(() => matcher([query.value]));
const all = computed(() => numberLines(lines));
const matches = computed(() => matchingLines(all.value, pattern.value));
const shown = computed(() => (pattern.value && onlyMatches.value ? matches.value : all.value));
const current = computed(() => matches.value[position.value]);
const count = computed(() => {
  if (!pattern.value) return plural(lines.length, "line");
  return current.value ? `${position.value + 1} of ${matches.value.length}` : "No matches";
});

const explained = computed(() => {
  let room = MOST_EXPLAINED;
  const first = shown.value.findLastIndex(({ text }) => (room -= text.length + 1) < 0) + 1;
  return shown.value
    .slice(first)
    .map(({ text }) => text)
    .join("\n");
});

function step(by: number) {
  const total = matches.value.length;
  if (total) position.value = (position.value + by + total) % total;
}

async function reveal() {
  await nextTick();
  if (current.value) list.value?.reveal(shown.value.indexOf(current.value), "center");
  else list.value?.reveal(shown.value.length - 1, "end");
}

// The newest lines matter most, so a search starts from the end.
watch(matches, () => (position.value = matches.value.length - 1));
watch([current, shown], reveal);
onMounted(() => {
  if (autofocus) search.value?.focus();
  return reveal();
});
</script>

<template>
  <div class="viewer">
    <div class="row tools">
      <SearchField
        ref="search"
        v-model="query"
        class="grow"
        label="Search the log"
        @keydown.enter="step($event.shiftKey ? 1 : -1)"
      />
      <span class="caption numeric count" role="status">{{ count }}</span>
      <template v-if="pattern">
        <IconButton :icon="ChevronUp" label="Earlier match" :disabled="!current" @click="step(-1)" />
        <IconButton :icon="ChevronDown" label="Later match" :disabled="!current" @click="step(1)" />
        <IconButton
          :icon="ListFilter"
          label="Only matching lines"
          :aria-pressed="onlyMatches"
          @click="onlyMatches = !onlyMatches"
        />
      </template>
      <HelpPoint
        label="Explain these lines"
        skill="explain-logs"
        :view="`The log of ${app}`"
        :node
        category="apps"
        :chat="conversation.id"
        :fields="{ app, lines: explained }"
      />
      <CopyButton :text="shown.map(({ text }) => text).join('\n')" label="Copy the log" />
    </div>
    <BlankState
      v-if="!lines.length"
      :icon="ScrollText"
      title="The log is empty"
      text="This app has written nothing yet."
    />
    <BlankState v-else-if="!shown.length" :icon="SearchX" title="No line matches" />
    <VirtualList
      v-else
      ref="list"
      v-slot="{ item }"
      class="lines"
      role="region"
      aria-label="Log lines"
      tabindex="0"
      keeps-end
      :items="shown"
      :row-height="22"
      :key-of="(line: LogLine) => line.number"
    >
      <div class="line" :class="{ current: item === current }" :data-tone="lineTone(item.text)">
        <span class="number" aria-hidden="true">{{ item.number }}</span>
        <MarkedText class="grow plain-text" :text="item.text" :pattern />
      </div>
    </VirtualList>
  </div>
</template>

<style scoped>
.viewer {
  display: flex;
  flex-direction: column;
  min-height: 0;
}

.tools {
  gap: 0;
  padding: 0 10px 12px 16px;
}

.count {
  padding: 0 6px 0 12px;
  white-space: nowrap;
}

.lines {
  flex: 1 1 auto;
  border-top: 1px solid var(--line);
  background: var(--sunken);
}

.line {
  display: flex;
  gap: 12px;
  padding: 3px 12px 3px 6px;
  color: var(--text-soft);
  font: 11.5px/16px var(--mono);
}

.line[data-tone] {
  color: var(--tone-text);
}

.current {
  background: var(--selected);
}

.current :deep(mark) {
  background: var(--accent);
  color: var(--on-accent);
}

.number {
  width: 4ch;
  color: var(--text-faint);
  text-align: right;
  white-space: nowrap;
  user-select: none;
}
</style>
