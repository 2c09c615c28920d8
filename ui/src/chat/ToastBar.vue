<script setup lang="ts">
import { CircleAlert, X } from "@lucide/vue";
import { useTimeoutFn } from "@vueuse/core";
import { useTemplateRef, watch } from "vue";
import CoreText from "../common/components/CoreText.vue";
import IconButton from "../common/components/IconButton.vue";
import { focusComposer } from "./state/layout";
import { attempt, toast, type Toast } from "./state/toast";

const { shown } = defineProps<{ shown: Toast }>();

const bar = useTemplateRef("bar");

function dismiss() {
  if (bar.value?.contains(document.activeElement)) focusComposer();
  toast.value = undefined;
}

const timer = useTimeoutFn(dismiss, 10_000);
watch(() => shown, timer.start);

function undo() {
  if (shown.undo) void attempt(shown.undo());
  dismiss();
}
</script>

<template>
  <div ref="bar" class="popup row toast" @pointerenter="timer.stop" @focusin="timer.stop" @pointerleave="timer.start()">
    <CircleAlert v-if="shown.failed" data-tone="bad" class="sign" />
    <span class="grow"
      ><CoreText v-if="shown.failed" :text="shown.text" /><template v-else>{{ shown.text }}</template></span
    >
    <button v-if="shown.undo" class="text-button" @click="undo">Undo</button>
    <IconButton :icon="X" label="Dismiss" @click="dismiss" />
  </div>
</template>

<style scoped>
.toast {
  position: absolute;
  z-index: 2;
  inset: 64px 0 auto;
  gap: 10px;
  width: fit-content;
  max-width: min(520px, 100% - 32px);
  margin: auto;
  padding: 7px 7px 7px 16px;
  font-size: 13.5px;
}

.sign {
  color: var(--tone-text);
}
</style>
