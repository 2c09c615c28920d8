<script setup lang="ts">
import {
  Activity,
  Bitcoin,
  Clapperboard,
  Cpu,
  Folder,
  LayoutGrid,
  Network,
  NotebookPen,
  Search,
  Wallet,
} from "@lucide/vue";
import { type Component, computed } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Access, Category, NodeInfo, Tone } from "../../protocol";
import { nodes } from "../state";
import SegmentedChoice from "./SegmentedChoice.vue";

const { node, only } = defineProps<{
  node: NodeInfo;
  levels: { value: Access; label: string; tone?: Tone }[];
  only?: Category[];
}>();

const ICONS: Record<Category, Component> = {
  apps: LayoutGrid,
  system: Activity,
  network: Network,
  wallet: Wallet,
  files: Folder,
  media: Clapperboard,
  search: Search,
  "ai-local": Cpu,
  notes: NotebookPen,
  bitcoin: Bitcoin,
};

const saving = createTask();
const served = computed(() => node.grants.filter((grant) => grant.served && (only?.includes(grant.category) ?? true)));

async function change(category: Category, access: Access) {
  await saving.run(() => manage({ type: "set_access", node: node.name, categories: [category], access }));
  await nodes.reload();
}
</script>

<template>
  <ul class="panel list">
    <li v-for="grant in served" :key="grant.category" class="row">
      <span class="emblem" :data-tone="grant.access === 'closed' ? 'neutral' : 'accent'"
        ><component :is="ICONS[grant.category]"
      /></span>
      <div class="grow">
        <h3>{{ grant.title }}</h3>
        <p class="caption">{{ grant.shares }}</p>
      </div>
      <SegmentedChoice
        :label="grant.title"
        :options="levels"
        :chosen="grant.access"
        @choose="change(grant.category, $event)"
      />
    </li>
  </ul>
  <ProblemNote :problem="saving.problem" />
</template>
