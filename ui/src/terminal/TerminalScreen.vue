<script setup lang="ts">
import { useResizeObserver } from "@vueuse/core";
import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";
import { onMounted, onUnmounted, useTemplateRef, watchEffect, watchPostEffect } from "vue";
import { terminal } from "../common/shell";
import type { ChatId } from "../protocol";
import { connect, pastable } from "./connection";
import { DARK, LIGHT } from "./themes";

const { chat, dark, running, focused } = defineProps<{
  chat: ChatId;
  dark: boolean;
  running: boolean;
  focused: boolean;
}>();
const emit = defineEmits<{ fail: [error: unknown] }>();

const holder = useTemplateRef("holder");
const fail = (error: unknown) => emit("fail", error);
const fit = new FitAddon();
// No clipboard addon is loaded, so a program can neither read nor write the clipboard.
const screen = new Terminal({
  fontFamily: getComputedStyle(document.body).getPropertyValue("--mono"),
  fontSize: 13,
  lineHeight: 1.15,
  scrollback: 5000,
  linkHandler: { activate: (_, url) => void terminal({ type: "open_link", url }).catch(fail) },
});
screen.loadAddon(fit);

screen.attachCustomKeyEventHandler((event) => {
  if (!event.ctrlKey || !event.shiftKey) return true;
  if (event.type === "keydown" && event.code === "KeyC" && screen.hasSelection()) {
    navigator.clipboard.writeText(screen.getSelection()).catch(fail);
  }
  // These are the window's own.
  return !["KeyC", "KeyV", "KeyW", "ArrowLeft", "ArrowRight", "ArrowUp"].includes(event.code);
});

function paste(event: ClipboardEvent) {
  screen.paste(pastable(event.clipboardData?.getData("text/plain") ?? ""));
}

watchEffect(() => {
  screen.options.theme = dark ? DARK : LIGHT;
  // Most programs choose their colours for a dark screen.
  screen.options.minimumContrastRatio = dark ? 1 : 4.5;
  screen.options.disableStdin = !running;
});
useResizeObserver(holder, () => fit.fit());
onMounted(() => {
  if (holder.value) screen.open(holder.value);
  fit.fit();
  watchPostEffect(() => focused && screen.focus());
  connect(chat, screen, fail)().catch(fail);
});
onUnmounted(() => screen.dispose());
</script>

<template>
  <div ref="holder" class="screen" @paste.capture.stop.prevent="paste" />
</template>

<style scoped>
.screen {
  position: absolute;
  inset: 10px 2px 8px 14px;
  overflow-wrap: normal;
}

.screen :deep(.xterm-viewport) {
  overflow: hidden;
  background: none;
}
</style>
