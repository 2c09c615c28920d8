<script setup lang="ts">
import { ArrowUp, Square } from "@lucide/vue";
import { useTextareaAutosize } from "@vueuse/core";
import { computed, defineAsyncComponent, onMounted, reactive, ref, useTemplateRef, watch } from "vue";
import CoreText from "../../common/components/CoreText.vue";
import { sends } from "../../common/keys";
import { useReadAhead } from "../../common/readAhead";
import { asProblem } from "../../common/shell";
import { TEMPORARY_PREFIX } from "../../protocol";
import { requestFor, send, stop } from "../state/actions";
import { chatNode, conversation, turn } from "../state/conversation";
import { onFocusComposer } from "../state/layout";
import type { Completion } from "./completion";
import { tooLong } from "./draft";

const NEW_CHAT = "";

const CompletionList = defineAsyncComponent(() => import("./CompletionList.vue"));

const list = useTemplateRef<{ completion: Completion }>("list");
const completion = computed(() => list.value?.completion);
/** Undefined until the first keystroke, before which completion costs nothing. */
const typed = ref<string>();
const box = useTemplateRef("box");
const drafts = reactive(new Map<string, string>());
const refusal = ref<string>();

const text = computed({
  get: () => drafts.get(conversation.id ?? NEW_CHAT) ?? "",
  set: (value) => drafts.set(conversation.id ?? NEW_CHAT, value),
});
const overLimit = computed(() => tooLong(text.value.trim()));
const complaint = computed(() => overLimit.value ?? refusal.value);
const sendable = computed(() => !!text.value.trim() && !overLimit.value);
const showsStop = computed(() => turn.value && !(turn.value.phase === "watching" && sendable.value));

async function submit() {
  if (!sendable.value) return;
  const [chat, message] = [conversation.id ?? NEW_CHAT, text.value.trim()];
  drafts.delete(chat);
  stopCompleting();
  refusal.value = undefined;
  try {
    if (message.startsWith("/") && (await runSkill(message))) return;
    await send({ kind: "text", text: message });
    // Whatever was typed while the new chat was being made belongs to it.
    if (chat === NEW_CHAT && conversation.id && drafts.has(NEW_CHAT)) {
      text.value = (drafts.get(NEW_CHAT) ?? "") + text.value;
      drafts.delete(NEW_CHAT);
    }
  } catch (error) {
    drafts.set(chat, [message, drafts.get(chat)].filter(Boolean).join("\n"));
    refusal.value = asProblem(error).message;
  }
}

async function runSkill(message: string) {
  const { runTyped } = await import("../../skills/dialog");
  // A temporary chat that has no id yet is refused a run too.
  const chat = conversation.id ?? (conversation.temporary ? TEMPORARY_PREFIX : null);
  return runTyped(message, chat, chatNode.value?.name ?? null);
}

function stopCompleting() {
  typed.value &&= "";
}

function accept(option: string) {
  text.value = option;
  stopCompleting();
}

function onInput() {
  refusal.value = undefined;
  typed.value = text.value;
}

function onKey(event: KeyboardEvent) {
  if (completion.value?.press(event)) {
    event.preventDefault();
  } else if (sends(event)) {
    event.preventDefault();
    void submit();
  } else if (event.key === "ArrowUp" && !text.value && !event.isComposing) {
    const last = conversation.messages.findLast((message) => message.role === "user");
    if (!last) return;
    event.preventDefault();
    text.value = last.text;
  }
}

const focus = () => box.value?.focus();
useReadAhead(() =>
  sendable.value && !text.value.startsWith("/") ? requestFor({ kind: "text", text: text.value }) : undefined,
);
useTextareaAutosize({ element: box, input: text });
watch([() => conversation.id, () => !!turn.value], () => (refusal.value = undefined));
watch(() => conversation.id, stopCompleting);
onFocusComposer(focus);
onMounted(focus);
</script>

<template>
  <form @submit.prevent="submit">
    <p v-if="complaint" class="refusal" data-tone="bad" role="alert"><CoreText :text="complaint" /></p>
    <CompletionList v-if="typed !== undefined" ref="list" :typed @accept="accept" />
    <div class="writing-box" @click="focus">
      <textarea
        ref="box"
        v-model="text"
        class="grow"
        rows="1"
        dir="auto"
        aria-label="Message"
        role="combobox"
        aria-autocomplete="list"
        aria-controls="completions"
        :aria-expanded="!!completion?.options.length"
        :aria-activedescendant="completion?.chosen === undefined ? undefined : `completion-${completion.chosen}`"
        placeholder="Ask a question, or say what to do"
        @keydown="onKey"
        @input="onInput"
        @blur="stopCompleting"
      />
      <button v-if="showsStop" type="button" class="stop" aria-label="Stop" title="Stop" @click="stop">
        <Square />
      </button>
      <button v-else aria-label="Send" title="Send" :disabled="!sendable"><ArrowUp /></button>
    </div>
  </form>
</template>

<style scoped>
form {
  position: relative;
}

.refusal {
  padding: 6px 18px 8px;
  color: var(--tone-text);
  font-size: 13px;
}

.writing-box {
  display: flex;
  align-items: flex-end;
  gap: 10px;
  padding: 9px 9px 9px 18px;
  border-radius: var(--radius-large);
  background: var(--raised);
}

textarea {
  max-height: 35vh;
  padding: 6px 0;
  font-size: 14.5px;
  line-height: 22px;
}

button {
  display: grid;
  place-items: center;
  width: 34px;
  height: 34px;
  border-radius: 13px;
  background: var(--accent);
  color: var(--on-accent);
}

button:disabled {
  background: var(--hover);
  color: var(--text-faint);
}

.lucide {
  stroke-width: 2.4;
}

.stop {
  background: var(--text);
  color: var(--base);
}

.stop .lucide {
  width: 12px;
  fill: currentColor;
}
</style>
