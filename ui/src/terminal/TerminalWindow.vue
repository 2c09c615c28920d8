<script setup lang="ts">
import { SquareTerminal } from "@lucide/vue";
import { refAutoReset, useEventListener, usePreferredDark } from "@vueuse/core";
import { computed, shallowRef } from "vue";
import BlankState from "../common/components/BlankState.vue";
import FailedState from "../common/components/FailedState.vue";
import LoadingRows from "../common/components/LoadingRows.vue";
import ProblemNote from "../common/components/ProblemNote.vue";
import { createTask } from "../common/requests";
import { asProblem, closeWindow, terminal } from "../common/shell";
import { isRunning, sessionBadge } from "../common/terminals";
import { applyTheme } from "../common/theme";
import type { ChatId, Problem, TerminalView } from "../protocol";
import SessionBar from "./SessionBar.vue";
import TerminalScreen from "./TerminalScreen.vue";

const view = shallowRef<TerminalView | null>(null);
const following = createTask();
const problem = refAutoReset<Problem | undefined>(undefined, 6000);
const prefersDark = usePreferredDark();

const dark = computed(() => (view.value?.theme === "system" ? prefersDark.value : view.value?.theme === "dark"));
const front = computed(() => view.value?.tabs.find(({ chat }) => chat.id === view.value?.front));

function follow() {
  return following.run(async () => {
    for (;;) {
      view.value = await terminal({ type: "watch", seen: view.value });
      applyTheme(view.value.theme);
    }
  });
}

/** A no needs no notice, and nor does a key pressed as the program ends. */
function fail(error: unknown) {
  const failed = asProblem(error);
  if (failed.code !== "declined" && failed.code !== "not_found") problem.value = failed;
}

function act(type: "select" | "end" | "dismiss", chat: ChatId) {
  const isLast = type === "dismiss" && view.value?.tabs.length === 1;
  (isLast ? closeWindow() : terminal({ type, chat })).catch(fail);
}

function step(by: number) {
  const tabs = view.value?.tabs ?? [];
  const next = front.value && tabs.at((tabs.indexOf(front.value) + by) % tabs.length);
  if (next) act("select", next.chat.id);
}

// With Shift, because Tab and the plain Ctrl keys belong to the program.
const KEYS: Record<string, (() => void) | undefined> = {
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  ArrowUp: () => document.querySelector<HTMLElement>("footer .button")?.focus(),
  KeyW: () => void closeWindow(),
};

useEventListener("keydown", (event) => event.ctrlKey && event.shiftKey && KEYS[event.code]?.());
void follow();
</script>

<template>
  <div class="window">
    <FailedState
      v-if="following.problem"
      title="The terminal did not load"
      :problem="following.problem"
      @retry="follow"
    />
    <LoadingRows v-else-if="!view" class="loading" :height="20" />
    <BlankState
      v-else-if="!front"
      :icon="SquareTerminal"
      title="No terminal chat is open"
      text="Start one in Settings."
    />
    <template v-else>
      <nav class="row" aria-label="Terminal chats">
        <button
          v-for="{ chat } in view.tabs"
          :key="chat.id"
          class="nav-item"
          :aria-current="chat.id === view.front"
          :title="chat.title"
          @mousedown.prevent
          @click="act('select', chat.id)"
        >
          <span class="dot" :data-tone="sessionBadge(chat).tone" /><span class="truncate">{{ chat.title }}</span>
        </button>
      </nav>
      <main class="grow">
        <!-- Those behind stay laid out, so that they keep their size and answer their programs. -->
        <section v-for="{ chat, has_output } in view.tabs" :key="chat.id" :class="{ behind: chat.id !== view.front }">
          <TerminalScreen
            v-if="has_output"
            :chat="chat.id"
            :dark
            :running="isRunning(chat)"
            :focused="chat.id === view.front"
            @fail="fail"
          />
          <BlankState
            v-else
            :icon="SquareTerminal"
            title="No transcript was kept"
            text="To keep one, choose “Keep the transcript” when you start a terminal chat."
          />
        </section>
        <div v-if="problem" class="popup problem"><ProblemNote :problem /></div>
      </main>
      <SessionBar
        :key="front.chat.id"
        :tab="front"
        @end="act('end', front.chat.id)"
        @dismiss="act('dismiss', front.chat.id)"
      />
    </template>
  </div>
</template>

<style scoped>
.window {
  display: flex;
  flex-direction: column;
  height: 100%;
}

.loading {
  padding: 20px;
}

nav {
  gap: 4px;
  padding: 6px 8px;
  border-bottom: 1px solid var(--line);
  background: var(--side);
}

.nav-item {
  gap: 8px;
  width: auto;
  min-width: 0;
  max-width: 240px;
  min-height: 30px;
  font-size: 13px;
}

main {
  position: relative;
}

section {
  position: absolute;
  inset: 0;
  display: flex;
}

.behind {
  visibility: hidden;
}

.problem {
  position: absolute;
  inset: auto 16px 12px;
  z-index: 20;
}
</style>
