<script setup lang="ts">
import { computed } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Limits } from "../../protocol";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { onChange } from "../state";

const ROWS = [
  {
    key: "context_tokens",
    title: "Context size",
    detail: "How many tokens of a chat a local model keeps in view. More takes more memory.",
    usual: [4096, 8192, 16384, 32768],
    label: (tokens: number) => (tokens % 1024 ? `${tokens}` : `${tokens / 1024}K`),
  },
  {
    key: "rounds",
    title: "Round limit",
    detail: "How often a model is asked in one turn. In the last round it must answer.",
    usual: [4, 8, 16, 32],
    label: String,
  },
] as const;

const limits = createQuery(() => manage({ type: "limits" }));
const saving = createTask();

const rows = computed(() =>
  ROWS.map((row) => {
    const now = limits.data?.[row.key];
    // The command line takes any figure, which then shows among the usual ones.
    const values = [...new Set([...row.usual, now ?? row.usual[0]])].toSorted((a, b) => a - b);
    const options = values.map((value) => ({ value: `${value}`, label: row.label(value) }));
    return { ...row, options, chosen: now?.toString() };
  }),
);

async function choose(key: keyof Limits, value: string) {
  await saving.run(() => manage({ type: "set_limits", context_tokens: null, rounds: null, [key]: Number(value) }));
  await limits.reload();
}

void limits.reload();
onChange(limits.reload);
</script>

<template>
  <h2 class="subheading">Limits</h2>
  <ul class="panel list">
    <li v-for="{ key, title, detail, options, chosen } in rows" :key class="row">
      <div class="grow">
        <strong>{{ title }}</strong>
        <p class="caption">{{ detail }}</p>
      </div>
      <SegmentedChoice :label="title" :options :chosen @choose="choose(key, $event)" />
    </li>
  </ul>
  <ProblemNote :problem="saving.problem ?? limits.problem" />
</template>
