<script setup lang="ts">
import { computed, ref } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Access, NodeInfo, Tone } from "../../protocol";
import GrantList from "../parts/GrantList.vue";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { nodeChoices, nodes } from "../state";

const LEVELS: { value: Access; label: string; tone?: Tone; means: string }[] = [
  { value: "closed", label: "Closed", means: "Nothing is read, and earlier answers made from it are hidden." },
  { value: "local", label: "Local", tone: "good", means: "Shown to you, and to models that run on this computer." },
  { value: "cloud", label: "Cloud", tone: "warning", means: "Also sent to a model elsewhere, if you have chosen one." },
];

const closing = createTask();
const picked = ref(nodes.data?.find(({ current }) => current)?.name);
const node = computed(() => nodes.data?.find(({ name }) => name === picked.value) ?? nodes.data?.[0]);

function closeAll({ name, grants }: NodeInfo) {
  const categories = grants.map(({ category }) => category);
  void closing.run(() => manage({ type: "set_access", node: name, categories, access: "closed" }));
}
</script>

<template>
  <template v-if="node">
    <SegmentedChoice label="Node" :options="nodeChoices" :chosen="node.name" @choose="picked = $event" />
    <dl>
      <div v-for="level in LEVELS" :key="level.value">
        <dt class="row"><span class="dot" :data-tone="level.tone ?? 'neutral'" />{{ level.label }}</dt>
        <dd class="caption">{{ level.means }}</dd>
      </div>
    </dl>
    <GrantList :key="node.name" :node :levels="LEVELS" />
    <ProblemNote :problem="closing.problem" />
    <div v-if="node.grants.some(({ access }) => access !== 'closed')" class="row">
      <button class="button" @click="closeAll(node)">Close everything on {{ node.name }}</button>
    </div>
  </template>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 20px;
  padding: 6px 16px;
}

dt {
  font-size: 13px;
  font-weight: 600;
}
</style>
