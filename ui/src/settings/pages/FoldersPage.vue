<script setup lang="ts">
import { Folder, FolderOpen, X } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import FailedState from "../../common/components/FailedState.vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage, pickFolder } from "../../common/shell";
import { nodes, onChange } from "../state";

const typed = ref("");
const folders = createQuery(() => manage({ type: "folders" }));
const changing = createTask();

const computer = computed(() => nodes.data?.find(({ kind }) => kind === "this_computer"));
const isClosed = computed(() =>
  computer.value?.grants.some(({ category, access }) => category === "files" && access === "closed"),
);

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

function openFiles(node: string) {
  void changing.run(() => manage({ type: "set_access", node, categories: ["files"], access: "local" }));
}

void folders.reload();
onChange(folders.reload);
</script>

<template>
  <form class="row" @submit.prevent="addTyped">
    <input
      v-model.trim="typed"
      class="input grow"
      aria-label="Path"
      placeholder="A folder’s full path"
      spellcheck="false"
    />
    <button class="button" :disabled="!typed">Add</button>
    <button type="button" class="button primary" @click="addPicked"><FolderOpen />Choose…</button>
  </form>
  <ProblemNote :problem="changing.problem" />
  <FailedState
    v-if="folders.problem"
    title="The folders did not load"
    :problem="folders.problem"
    @retry="folders.reload"
  />
  <LoadingRows v-else-if="!folders.data" :count="2" />
  <div v-else-if="!folders.data.length" class="panel">
    <BlankState
      :icon="Folder"
      title="No folders yet"
      text="Skerry reads no file on this computer until you add its folder."
    />
  </div>
  <template v-else>
    <ul class="panel list" aria-label="Folders">
      <li v-for="{ name, path } in folders.data" :key="path" class="row">
        <span class="emblem" data-tone="accent"><Folder /></span>
        <div class="grow">
          <h3>{{ name }}</h3>
          <p class="caption">{{ path }}</p>
        </div>
        <IconButton :icon="X" :label="`Stop sharing ${name}`" @click="remove(name)" />
      </li>
    </ul>
    <CalloutBox v-if="computer && isClosed" tone="neutral">
      Files is closed on this computer, so none of this is read yet.
      <template #action><button class="button small" @click="openFiles(computer.name)">Open Files</button></template>
    </CalloutBox>
  </template>
</template>
