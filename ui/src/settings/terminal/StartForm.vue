<script setup lang="ts">
import { FolderOpen, Play } from "@lucide/vue";
import { computed, ref } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage, pickFolder } from "../../common/shell";
import type { Category, TerminalAgent } from "../../protocol";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { nodeChoices, nodes, page } from "../state";

const { agent } = defineProps<{ agent: TerminalAgent }>();

const folder = ref("");
const pickedNode = ref<string>();
const ticked = ref<Category[]>([]);
const write = ref(false);
const keepTranscript = ref(false);
const starting = createTask();

const node = computed(
  () => nodes.data?.find(({ name }) => name === pickedNode.value) ?? nodes.data?.find(({ current }) => current),
);
const offered = computed(() => node.value?.grants.filter(({ served, access }) => served && access === "cloud") ?? []);
const shared = computed(() => offered.value.filter(({ category }) => ticked.value.includes(category)));

async function choose() {
  folder.value = (await pickFolder()) ?? folder.value;
}

function start() {
  return manage({
    type: "start_terminal",
    terminal: {
      agent: agent.name,
      folder: folder.value || null,
      node: node.value?.name ?? null,
      categories: shared.value.map(({ category }) => category),
      write: write.value,
      keep_transcript: keepTranscript.value,
    },
  });
}
</script>

<template>
  <div class="row">
    <input
      v-model.trim="folder"
      class="input grow"
      aria-label="Folder"
      placeholder="The folder to work in, if not your home folder"
      spellcheck="false"
    />
    <button class="button" @click="starting.run(choose)"><FolderOpen />Choose…</button>
  </div>
  <section class="panel stack padded" aria-label="What it may read through Skerry">
    <div class="row wrap">
      <h2 class="grow">What it may read through Skerry</h2>
      <SegmentedChoice label="Node" :options="nodeChoices" :chosen="node?.name" @choose="pickedNode = $event" />
    </div>
    <div v-if="offered.length" class="row wrap categories">
      <label v-for="{ category, title, shares } in offered" :key="category" class="row" :title="shares">
        <input v-model="ticked" type="checkbox" :value="category" />{{ title }}
      </label>
    </div>
    <label v-if="shared.length" class="row">
      <input v-model="write" type="checkbox" />It may ask for changes, each of which you confirm
    </label>
    <p class="caption">
      {{ offered.length ? "Only what is open to the cloud is offered." : "Nothing here is open to the cloud." }}
      <button class="text-button" @click="page = 'access'">Review access</button>
    </p>
  </section>
  <CalloutBox tone="warning">
    {{ agent.title }} runs with all your rights on this computer, and Skerry’s gate covers only what it asks of Skerry.
    <template v-if="shared.length">
      {{ agent.vendor }} will see what it reads of {{ shared.map(({ title }) => title).join(", ") }}.
    </template>
  </CalloutBox>
  <ProblemNote :problem="starting.problem" />
  <div class="row">
    <label class="row grow"
      ><input v-model="keepTranscript" type="checkbox" />Keep the transcript (the last 1 MiB)</label
    >
    <button class="button primary" :disabled="starting.busy" @click="starting.run(start)">
      <Play />Start {{ agent.title }}
    </button>
  </div>
</template>

<style scoped>
.categories {
  gap: 8px 22px;
}

label {
  font-size: 13.5px;
}
</style>
