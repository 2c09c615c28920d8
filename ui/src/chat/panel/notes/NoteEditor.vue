<script setup lang="ts">
import { History, Trash2 } from "@lucide/vue";
import { useEventListener, watchDebounced } from "@vueuse/core";
import { computed, onMounted, onUnmounted, useTemplateRef } from "vue";
import CalloutBox from "../../../common/components/CalloutBox.vue";
import IconButton from "../../../common/components/IconButton.vue";
import ProblemNote from "../../../common/components/ProblemNote.vue";
import { formatMoment } from "../../../common/format";
import { createTask } from "../../../common/requests";
import { asProblem, everyday } from "../../../common/shell";
import HelpPoint from "../../../skills/HelpPoint.vue";
import { conversation } from "../../state/conversation";
import { toast } from "../../state/toast";
import PanelHeader from "../PanelHeader.vue";
import { type Draft, dropDraft, isEdited, settleDraft, titleOf } from "./drafts";

const draft = defineModel<Draft>({ required: true });
const emit = defineEmits<{ back: []; versions: [] }>();

/** Every save keeps a version, so one is made at a real pause and not at every word. */
const PAUSE_BEFORE_SAVING = 3000;

const titleInput = useTemplateRef("titleInput");
const textInput = useTemplateRef("textInput");
const task = createTask();
const edited = computed(() => isEdited(draft.value));
const status = computed(() => {
  if (edited.value) return "Not saved yet";
  return draft.value.base ? `Saved · ${formatMoment(draft.value.base.changed_at)}` : "New note";
});
let isGivenUp = false;

async function save(redact = false) {
  const mine = draft.value;
  if (isGivenUp || !isEdited(mine)) return;
  const sent = { title: mine.title, text: mine.text };
  const put = (id: number | null) =>
    everyday({ type: "save_note", node: mine.node, draft: { id, title: titleOf(mine), text: sent.text, redact } });
  await task.run(async () => {
    // A note that was deleted meanwhile is saved as a new one.
    const saved = await put(mine.base?.id ?? null).catch((error: unknown) =>
      asProblem(error).code === "not_found" ? put(null) : Promise.reject(error),
    );
    // The core trims a title, which must not take the space from under the owner's cursor.
    settleDraft(mine, sent, sent.title.trim() === saved.title ? { ...saved, title: sent.title } : saved);
  });
}

async function remove() {
  const { node, base } = draft.value;
  if (task.busy || (base && !(await task.run(() => everyday({ type: "delete_note", node, id: base.id }))))) return;
  isGivenUp = true;
  const bringBackEdit = dropDraft(draft.value);
  async function undo() {
    const versions = base ? await everyday({ type: "note_versions", node }) : [];
    const last = versions.find(({ note, deleted }) => deleted && note.id === base?.id);
    if (last) await everyday({ type: "restore_note", node, version: last.version });
    bringBackEdit();
  }
  toast.value = { text: `Deleted “${titleOf(draft.value)}”`, undo };
  emit("back");
}

async function showVersions() {
  await save();
  if (!edited.value) emit("versions");
}

function onKey(event: KeyboardEvent) {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  void save();
}

watchDebounced([() => draft.value.title, () => draft.value.text], () => save(), { debounce: PAUSE_BEFORE_SAVING });
// The pointer may be on its way to close the window.
useEventListener(document.documentElement, "mouseleave", () => save());
useEventListener("blur", () => save());
onMounted(() => (draft.value.base ? textInput : titleInput).value?.focus());
onUnmounted(save);
</script>

<template>
  <form aria-label="Note" @submit.prevent="save()" @keydown="onKey" @keydown.esc.stop="emit('back')">
    <PanelHeader back="Back to notes" :detail="status" @back="emit('back')">
      <HelpPoint
        label="Write this note"
        skill="write-note"
        view="The note editor"
        :node="draft.node"
        category="notes"
        :chat="conversation.id"
        :note="draft.base?.id"
        :fields="{ title: draft.title, text: draft.text }"
        @fill="Object.assign(draft, $event)"
      />
      <IconButton v-if="draft.base" :icon="History" label="Earlier versions" @click="showVersions" />
      <IconButton v-if="draft.base || edited" :icon="Trash2" label="Delete the note" @click="remove" />
      <button class="button small" :class="{ primary: edited }" :disabled="!edited">Save</button>
    </PanelHeader>
    <CalloutBox v-if="edited && task.problem?.code === 'holds_secret'" class="inset" tone="warning">
      {{ task.problem.message }}
      <template #action>
        <button type="button" class="button small" @click="save(true)">Save without the secret</button>
      </template>
    </CalloutBox>
    <ProblemNote v-else-if="task.problem?.code !== 'holds_secret'" class="inset" :problem="task.problem" />
    <div class="panel inset sheet">
      <input
        ref="titleInput"
        v-model="draft.title"
        aria-label="Title"
        placeholder="Title"
        maxlength="200"
        dir="auto"
        @keydown.enter.prevent="textInput?.focus()"
      />
      <textarea ref="textInput" v-model="draft.text" aria-label="Text" placeholder="Write here" dir="auto" />
    </div>
  </form>
</template>

<style scoped>
form,
form > .panel.inset.sheet {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.sheet:focus-within {
  border-color: color-mix(in srgb, var(--focus) 45%, transparent);
}

input {
  padding: 14px 16px 8px;
  outline: none;
  font-size: 16px;
  font-weight: 600;
}

textarea {
  flex: 1;
  padding: 0 16px 14px;
  outline: none;
  line-height: 1.6;
  resize: none;
}
</style>
