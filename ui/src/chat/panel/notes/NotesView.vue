<script setup lang="ts">
import { History, NotebookPen, Plus, SearchX } from "@lucide/vue";
import { computed, nextTick, ref, shallowRef, useTemplateRef, watch } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import IconButton from "../../../common/components/IconButton.vue";
import LoadingRows from "../../../common/components/LoadingRows.vue";
import SearchField from "../../../common/components/SearchField.vue";
import { plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Note } from "../../../protocol";
import { formatWhen } from "../../parts/age";
import { onUpdate } from "../../state/updates";
import PanelHeader from "../PanelHeader.vue";
import PanelProblem from "../PanelProblem.vue";
import { type Draft, isEdited, openDraft, titleOf, unsavedDrafts } from "./drafts";
import NoteEditor from "./NoteEditor.vue";
import NoteRow from "./NoteRow.vue";
import NoteVersions from "./NoteVersions.vue";

/** `node` is undefined for a chat whose node has been removed. */
const { node } = defineProps<{ node: string | undefined }>();

const BATCH = 100;

const query = ref("");
const drawn = ref(BATCH);
const draft = shallowRef<Draft>();
const showsVersions = ref(false);
const newButton = useTemplateRef("newButton");
const notes = createQuery(async () => (node ? everyday({ type: "notes", node, query: query.value }) : []));

const unsaved = computed(() => (node ? unsavedDrafts(node) : []));
const saved = computed(() => notes.data?.filter(({ id }) => !unsaved.value.some(({ base }) => base?.id === id)) ?? []);

function edit(note?: Note) {
  showsVersions.value = false;
  if (node) draft.value = openDraft(node, note);
}

async function back() {
  if (showsVersions.value) showsVersions.value = false;
  else draft.value = undefined;
  await nextTick();
  newButton.value?.focus();
}

// An open note follows a change made by conversation, unless that would undo the owner's typing.
watch(
  () => notes.data,
  (all) => {
    const base = draft.value?.base;
    const newer = base && all?.find(({ id, changed_at }) => id === base.id && changed_at > base.changed_at);
    if (newer && draft.value && !isEdited(draft.value)) edit(newer);
  },
);

watch(query, notes.reload, { immediate: true });
onUpdate((update) => {
  if (update.type === "refresh" || (update.type === "notes" && update.node === node)) void notes.reload();
});
</script>

<template>
  <BlankState
    v-if="!node"
    :icon="NotebookPen"
    title="This chat has no node"
    text="Start a new chat to see a node’s notes."
  />
  <PanelProblem
    v-else-if="notes.problem"
    title="The notes did not load"
    category="notes"
    :node
    :problem="notes.problem"
    @retry="notes.reload"
  />
  <NoteVersions v-else-if="showsVersions" :node :note="draft?.base" @back="back" @restored="edit" />
  <NoteEditor v-else-if="draft" v-model="draft" @back="back" @versions="showsVersions = true" />
  <template v-else>
    <PanelHeader
      title="Notes"
      :detail="notes.data && `${plural(notes.data.length, 'note')} ${query ? 'found ' : ''}for ${node}`"
    >
      <IconButton :icon="History" label="Deleted notes" @click="showsVersions = true" />
      <button ref="newButton" class="button small" @click="edit()"><Plus />New note</button>
    </PanelHeader>
    <SearchField v-if="query || notes.data?.length" v-model="query" class="inset" label="Search notes" />
    <LoadingRows v-if="!notes.data" class="inset" :count="4" />
    <div v-else-if="unsaved.length || saved.length" class="scrolling" role="group" aria-label="Notes">
      <NoteRow
        v-for="left in unsaved"
        :key="left.base?.id ?? 'new'"
        :title="titleOf(left)"
        :text="left.text"
        @click="draft = left"
      />
      <NoteRow
        v-for="note in saved.slice(0, drawn)"
        :key="note.id"
        :data-item="note.title"
        data-category="notes"
        :data-node="node"
        :title="note.title"
        :text="note.text"
        :when="formatWhen(note.changed_at)"
        @click="edit(note)"
      />
      <button v-if="saved.length > drawn" class="button small quiet" @click="drawn += BATCH">Show more</button>
    </div>
    <BlankState v-else-if="query" :icon="SearchX" title="No note matches" text="Try fewer words." />
    <BlankState
      v-else
      :icon="NotebookPen"
      title="No notes yet"
      :text="`Keep what you want to remember about ${node}. Write one here, or say “make a note: replace the fan”.`"
    />
  </template>
</template>
