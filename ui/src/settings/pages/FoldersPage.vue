<script setup lang="ts">
import { Folder, FolderOpen, Server, X } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage, pickFolder } from "../../common/shell";
import type { Category, NodeInfo } from "../../protocol";
import DocumentSummary from "../documents/DocumentSummary.vue";
import NodeDocuments from "../documents/NodeDocuments.vue";
import MusicSummary from "../music/MusicSummary.vue";
import AddLine from "../parts/AddLine.vue";
import { useIndexStatus } from "../parts/indexStatus";
import ScanBar from "../parts/ScanBar.vue";
import { nodes, onChange } from "../state";

const typed = ref("");
const folders = createQuery(() => manage({ type: "folders" }));
const changing = createTask();
const music = useIndexStatus(() => manage({ type: "music_status" }));
const documents = useIndexStatus(() => manage({ type: "document_status", node: null }));

const computer = computed(() => nodes.data?.find(({ kind }) => kind === "this_computer"));
const hasLocalMusic = computed(() => music.data?.places.some(({ origin, tracks }) => origin === "folder" && tracks));
const nodePlaces = computed(() =>
  (music.data?.places ?? []).filter(({ origin, tracks }) => origin === "node" || (origin === "purchase" && tracks)),
);

const searchedNodes = computed(
  () => nodes.data?.filter((node) => node !== computer.value && !isClosed("files", node)) ?? [],
);
const scan = computed(() => music.data?.scan ?? documents.data?.scan ?? null);

function documentsOn(node: string | undefined) {
  return documents.data?.places.filter((place) => place.node === node) ?? [];
}

function isClosed(wanted: Category, node: NodeInfo | undefined = computer.value) {
  return node?.grants.some(({ category, access }) => category === wanted && access === "closed");
}

function musicIn(folder: string) {
  return music.data?.places.find(({ origin, path }) => origin === "folder" && path === folder);
}

async function addTyped() {
  if (await changing.run(() => manage({ type: "add_folder", path: typed.value }))) typed.value = "";
}

function addPicked() {
  void changing.run(async () => {
    const path = await pickFolder();
    if (path) await manage({ type: "add_folder", path });
  });
}

function remove(folder: string) {
  void changing.run(() => manage({ type: "remove_folder", folder }));
}

function open(node: string, category: Category) {
  void changing.run(() => manage({ type: "set_access", node, categories: [category], access: "local" }));
}

void folders.reload();
onChange(folders.reload);
</script>

<template>
  <AddLine v-model="typed" label="Path" placeholder="A folder’s full path" verb="Add" @add="addTyped">
    <button type="button" class="button primary" @click="addPicked"><FolderOpen />Choose…</button>
  </AddLine>
  <ProblemNote :problem="changing.problem" />
  <QueryView v-slot="{ data }" :query="folders" failed-title="The folders did not load" :rows="{ count: 2 }">
    <div v-if="!data.length" class="panel">
      <BlankState
        :icon="Folder"
        title="No folders yet"
        text="Skerry reads no file on this computer until you add its folder."
      />
    </div>
    <template v-else>
      <ul class="panel list" aria-label="Folders">
        <li v-for="{ name, path } in data" :key="path" class="row">
          <span class="emblem" data-tone="accent"><Folder /></span>
          <div class="grow">
            <h3>{{ name }}</h3>
            <p class="caption">{{ path }}</p>
            <MusicSummary :place="musicIn(path)" />
            <DocumentSummary :place="documentsOn(computer?.name).find(({ folder }) => folder === path)" />
          </div>
          <IconButton :icon="X" :label="`Stop sharing ${name}`" @click="remove(name)" />
        </li>
      </ul>
      <CalloutBox v-if="computer && isClosed('files')" tone="neutral">
        Files is closed on this computer, so no chat can list or read these files yet.
        <template #action
          ><button class="button small" @click="open(computer.name, 'files')">Open Files</button></template
        >
      </CalloutBox>
      <CalloutBox v-if="computer && hasLocalMusic && isClosed('media')" tone="neutral">
        Media is closed on this computer, so no chat can search this music yet.
        <template #action
          ><button class="button small" @click="open(computer.name, 'media')">Open Media</button></template
        >
      </CalloutBox>
    </template>
  </QueryView>
  <template v-if="nodePlaces.length">
    <h2 class="subheading">Music on your nodes</h2>
    <ul class="panel list" aria-label="Music on your nodes">
      <li v-for="place in nodePlaces" :key="`${place.node}/${place.origin}`" class="row">
        <span class="emblem" data-tone="neutral"><Server /></span>
        <div class="grow">
          <h3>{{ place.path }} on {{ place.node }}</h3>
          <MusicSummary :place />
        </div>
      </li>
    </ul>
  </template>
  <NodeDocuments v-for="{ name } in searchedNodes" :key="name" :node="name" :places="documentsOn(name)" />
  <ProblemNote :problem="music.problem ?? documents.problem" />
  <ScanBar
    v-if="folders.data?.length || nodePlaces.length || searchedNodes.length || scan"
    :scan
    :sought="music.data?.scan ? 'music' : 'documents'"
  />
</template>
