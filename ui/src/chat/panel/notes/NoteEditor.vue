<script setup lang="ts">
import { History, Trash2 } from "@lucide/vue";
import { useEventListener, watchDebounced } from "@vueuse/core";
import { computed, onMounted, onUnmounted, shallowRef, useTemplateRef } from "vue";
import CalloutBox from "../../../common/components/CalloutBox.vue";
import IconButton from "../../../common/components/IconButton.vue";
import ProblemNote from "../../../common/components/ProblemNote.vue";
import { asProblem, everyday } from "../../../common/shell";
import type { Problem } from "../../../protocol";
import HelpPoint from "../../../skills/HelpPoint.vue";
import { formatWhen } from "../../parts/age";
import { conversation } from "../../state/conversation";
import { attempt, toast } from "../../state/toast";
import PanelHeader from "../PanelHeader.vue";
import { type Draft, dropDraft, isEdited, titleOf } from "./drafts";
import { saveDraft, savesEnded } from "./saving";

const draft = defineModel<Draft>({ required: true });
const emit = defineEmits<{ back: []; versions: [] }>();

/** Every save keeps a version, so one is made at a real pause and not at every word. */
const PAUSE_BEFORE_SAVING = 3000;
const LONGEST_UNSAVED = 30_000;

const titleInput = useTemplateRef("titleInput");
const textInput = useTemplateRef("textInput");
const problem = shallowRef<Problem>();
const edited = computed(() => isEdited(draft.value));
const status = computed(() => {
  if (edited.value) return "Not saved yet";
  return draft.value.base ? `Saved · ${formatWhen(draft.value.base.changed_at)}` : "New note";
});
let isGivenUp = false;

async function save(redact = false) {
  if (isGivenUp) return;
  problem.value = await saveDraft(draft.value, redact).then(() => undefined, asProblem);
}

async function remove() {
  if (isGivenUp) return;
  isGivenUp = true;
  await savesEnded();
  const { node, base } = draft.value;
  isGivenUp = !base || (await attempt(everyday({ type: "delete_note", node, id: base.id })));
  if (!isGivenUp) return;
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

watchDebounced([() => draft.value.title, () => draft.value.text], () => save(), {
  debounce: PAUSE_BEFORE_SAVING,
  maxWait: LONGEST_UNSAVED,
});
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
    <CalloutBox v-if="edited && problem?.code === 'holds_secret'" class="inset" tone="warning">
      {{ problem.message }}
      <template #action>
        <button type="button" class="button small" @click="save(true)">Save without the secret</button>
      </template>
    </CalloutBox>
    <ProblemNote v-else-if="problem?.code !== 'holds_secret'" class="inset" :problem="problem" />
    <div class="panel inset writing-box">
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
form > .panel.inset.writing-box {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

input {
  padding: 14px 16px 8px;
  font-size: 16px;
  font-weight: 600;
}

textarea {
  flex: 1;
  padding: 0 16px 14px;
  line-height: 1.6;
}
</style>
