<script setup lang="ts">
// Drawn as part of a conversation, with no accent and no default button, so that it is never taken for a confirmation.
import { ArrowUp, Check, MessageCircleQuestion, MousePointerClick } from "@lucide/vue";
import { computed, reactive, ref } from "vue";
import type { Input, Question } from "../../protocol";
import { plural } from "../format";
import { usePointing } from "../pointing";
import CoreText from "./CoreText.vue";
import IconButton from "./IconButton.vue";

/** `open` while it can still be answered. The core's own options are requests, which always can be made. */
const { question, open } = defineProps<{ question: Question; open: boolean }>();
const emit = defineEmits<{ answer: [input: Input] }>();

const typed = ref("");
const ticked = reactive(new Set<string>());
const asker = computed(() => (question.by.kind === "model" ? question.by.model : undefined));
const takesWords = computed(() => question.kind === "text" || question.kind === "item");

const say = (text: string) => text.trim() && emit("answer", { kind: "answer", text });
const tick = (label: string) => ticked.delete(label) || ticked.add(label);
const sayTicked = () => say(question.options.flatMap(({ label }) => (ticked.has(label) ? [label] : [])).join("\n"));

usePointing(
  () => open && question.kind === "item",
  (text, pointed) => emit("answer", { kind: "answer", text, pointed }),
);
</script>

<template>
  <div class="stack question" role="group" aria-label="Question" :data-kind="question.kind">
    <p v-if="asker" class="row caption">
      <MessageCircleQuestion /><span class="truncate">{{ asker }} asks · an answer approves nothing</span>
    </p>
    <p v-if="asker" class="plain-text" dir="auto">{{ question.text }}</p>
    <p v-else class="plain-text"><CoreText :text="question.text" /></p>
    <template v-if="open || !asker">
      <p v-if="question.kind === 'item'" class="row caption">
        <MousePointerClick />Click anything that is outlined, here or in the panel.
      </p>
      <form v-if="takesWords" class="row words" @submit.prevent="say(typed)">
        <input
          v-model="typed"
          class="input"
          aria-label="Your answer"
          :placeholder="question.kind === 'item' ? 'Or type its name' : 'Your answer'"
        />
        <IconButton :icon="ArrowUp" label="Send the answer" :disabled="!typed.trim()" @click.prevent="say(typed)" />
      </form>
      <div v-else-if="question.options.length" class="row wrap">
        <button
          v-for="({ label, input }, index) in question.options"
          :key="index"
          class="button small"
          :aria-pressed="question.kind === 'several' ? ticked.has(label) : undefined"
          @click="question.kind === 'several' ? tick(label) : emit('answer', input)"
        >
          <Check v-if="ticked.has(label)" /><bdi class="truncate" :title="label">{{ label }}</bdi>
        </button>
        <button v-if="ticked.size" class="button small" @click="sayTicked">
          <ArrowUp />Send {{ plural(ticked.size, "answer") }}
        </button>
        <button
          v-else-if="asker && question.kind !== 'yes_no'"
          class="button small quiet"
          @click="say('None of these')"
        >
          None of these
        </button>
      </div>
    </template>
  </div>
</template>

<style scoped>
.question {
  gap: 8px;
}

.caption {
  gap: 6px;
}

.caption .lucide {
  width: 14px;
}

.button,
.input {
  border-radius: 19px;
}

.button[aria-pressed="true"] {
  border-color: var(--text-soft);
  background: var(--selected);
}

.words {
  max-width: 420px;
}
</style>

<style>
[data-pointing] [data-item] {
  outline: 1px dashed var(--accent);
  outline-offset: -3px;
  cursor: pointer;
}

[data-pointing] [data-item]:is(:hover, :focus, :focus-within) {
  outline: 2px solid var(--accent);
}
</style>
