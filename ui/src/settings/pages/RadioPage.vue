<script setup lang="ts">
import { RadioTower } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import RadioControls from "../radio/RadioControls.vue";
import { nodes, page } from "../state";

const opening = createTask();
const picked = ref(nodes.data?.find(({ current }) => current)?.name);
const remote = computed(() => nodes.data?.filter(({ kind }) => kind === "archipelago") ?? []);
const choices = computed(() => remote.value.map(({ name }) => ({ value: name, label: name })));
const node = computed(() => remote.value.find(({ name }) => name === picked.value) ?? remote.value[0]);
const isClosed = computed(() =>
  node.value?.grants.some(({ category, access }) => category === "network" && access === "closed"),
);

function openNetwork(node: string) {
  void opening.run(() => manage({ type: "set_access", node, categories: ["network"], access: "local" }));
}
</script>

<template>
  <div v-if="!node" class="panel">
    <BlankState :icon="RadioTower" title="No Archipelago node yet" text="Only such a node has a radio assistant.">
      <button class="button small" @click="page = 'nodes'">Add a node</button>
    </BlankState>
  </div>
  <template v-else>
    <SegmentedChoice
      v-if="choices.length > 1"
      label="Node"
      :options="choices"
      :chosen="node.name"
      @choose="picked = $event"
    />
    <div v-if="isClosed" class="panel">
      <BlankState
        :icon="RadioTower"
        :title="`Network is closed on ${node.name}`"
        text="The radio and the names of its peers belong to that category, so nothing is read yet."
      >
        <button class="button small primary" @click="openNetwork(node.name)">Open Network</button>
      </BlankState>
    </div>
    <RadioControls v-else :key="node.name" :node />
    <ProblemNote :problem="opening.problem" />
  </template>
</template>
