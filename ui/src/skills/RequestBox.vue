<script setup lang="ts">
import { ArrowUp, Square } from "@lucide/vue";
import { useTextareaAutosize } from "@vueuse/core";
import { useTemplateRef } from "vue";
import { sends } from "../common/keys";

const { working } = defineProps<{ placeholder: string; working: boolean }>();
const emit = defineEmits<{ send: []; stop: [] }>();
const text = defineModel<string>({ required: true });

const box = useTemplateRef("box");
useTextareaAutosize({ element: box, input: text });

function onKey(event: KeyboardEvent) {
  if (!sends(event)) return;
  event.preventDefault();
  if (text.value.trim() && !working) emit("send");
}
</script>

<template>
  <div class="row writing-box" @click="box?.focus()">
    <textarea
      ref="box"
      v-model="text"
      class="grow"
      rows="1"
      dir="auto"
      aria-label="Request"
      :placeholder
      autofocus
      @keydown="onKey"
    />
    <button v-if="working" class="button small" aria-label="Stop" title="Stop" @click="emit('stop')"><Square /></button>
    <button v-else class="button small" aria-label="Ask" title="Ask" :disabled="!text.trim()" @click="emit('send')">
      <ArrowUp />
    </button>
  </div>
</template>

<style scoped>
.writing-box {
  align-items: end;
  padding: 6px 6px 6px 14px;
  border-radius: var(--radius-panel);
  background: var(--sunken);
}

textarea {
  max-height: 110px;
  padding: 4px 0;
  line-height: 22px;
}

.button {
  width: 30px;
  padding: 0;
}
</style>
