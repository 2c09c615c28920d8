<script setup lang="ts">
import { Plus } from "@lucide/vue";
import { ref } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import AddNodeForm from "../nodes/AddNodeForm.vue";
import NodeEntry from "../nodes/NodeEntry.vue";
import { nodes, page } from "../state";

const adding = ref(!nodes.data?.some(({ kind }) => kind === "archipelago"));
const added = ref<string>();

function finishAdding(name: string) {
  adding.value = false;
  added.value = name;
}
</script>

<template>
  <CalloutBox v-if="nodes.data?.some(({ name }) => name === added)" tone="neutral">
    <strong>{{ added }} is added.</strong> Everything on it starts closed.
    <template #action
      ><button class="button small primary" @click="page = 'access'">Choose what to open</button></template
    >
  </CalloutBox>
  <section v-if="adding" class="panel stack padded" aria-label="Add a node">
    <h2>Add a node</h2>
    <AddNodeForm cancel="Cancel" @cancel="adding = false" @added="finishAdding" />
  </section>
  <div v-else class="row">
    <button class="button" @click="adding = true"><Plus />Add a node</button>
  </div>
  <NodeEntry v-for="node in nodes.data" :key="node.name" :node />
</template>
