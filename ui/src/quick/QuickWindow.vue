<script setup lang="ts">
import { Maximize2, SquarePen } from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { defineAsyncComponent, onMounted, watch } from "vue";
import ConversationBody from "../chat/conversation/ConversationBody.vue";
import { loadMessageList } from "../chat/conversation/loadMessageList";
import MessageComposer from "../chat/conversation/MessageComposer.vue";
import NodeBanner from "../chat/conversation/NodeBanner.vue";
import TemporaryToggle from "../chat/conversation/TemporaryToggle.vue";
import { MODIFIER, withModifier } from "../chat/shortcuts";
import { act, newChat, toggleTemporary } from "../chat/state/actions";
import { chatNode, conversation, turn } from "../chat/state/conversation";
import { focusComposer, panel } from "../chat/state/layout";
import { attempt, toast } from "../chat/state/toast";
import BrandMark from "../common/components/BrandMark.vue";
import IconButton from "../common/components/IconButton.vue";
import { LINK_BADGES } from "../common/nodes";
import { afterPaint } from "../common/paint";
import { dismissQuick, moveToMain, ready } from "../common/shell";

/** Hidden for longer than this, it opens on a new chat. The old one is in the main window's list. */
const KEPT_FOR = 5 * 60_000;
const EXAMPLES = ["Is everything ok?", "Disk space", "What is running?"];
const SHORTCUTS: Record<string, () => unknown> = { O: expand, N: newChat, T: toggleTemporary };

const TemporaryNote = defineAsyncComponent(() => import("../chat/conversation/TemporaryNote.vue"));
const ToastBar = defineAsyncComponent(() => import("../chat/ToastBar.vue"));

let hiddenAt: number | undefined;

async function expand() {
  if (!(await attempt(moveToMain(conversation.id)))) return;
  // A temporary chat is the main window's to end now.
  conversation.temporary = false;
  newChat();
}

function arrive() {
  if (hiddenAt && Date.now() - hiddenAt > KEPT_FOR && !turn.value) newChat();
  hiddenAt = undefined;
  focusComposer();
  afterPaint(ready);
}

useEventListener("keydown", (event) => {
  if (event.isComposing || event.defaultPrevented) return;
  const run = event.key === "Escape" ? dismissQuick : withModifier(event) && SHORTCUTS[event.key.toUpperCase()];
  if (!run) return;
  event.preventDefault();
  // Repeats count too: a key that hid the window was released elsewhere, so WebKit takes its next press for one.
  void run();
});
useEventListener("focus", arrive);
useEventListener(document, "visibilitychange", () => document.hidden && (hiddenAt = Date.now()));
onMounted(() => document.hasFocus() && arrive());

// There is no room for a panel here.
watch(panel, (wanted) => {
  panel.value = undefined;
  if (wanted) void expand();
});
</script>

<template>
  <main>
    <header class="row">
      <span v-if="chatNode" class="row grow caption" :title="LINK_BADGES[chatNode.link].text">
        <span class="dot" :data-tone="LINK_BADGES[chatNode.link].tone" />
        <span class="truncate">{{ chatNode.name }}</span>
      </span>
      <TemporaryToggle />
      <IconButton v-if="conversation.id" :icon="SquarePen" :label="`New chat (${MODIFIER} N)`" @click="newChat" />
      <button class="button small quiet" @click="expand">
        <Maximize2 />Open in Skerry<kbd>{{ MODIFIER }} O</kbd>
      </button>
    </header>
    <NodeBanner class="inset" />
    <TemporaryNote v-if="conversation.temporary" class="inset" />
    <ConversationBody>
      <template #welcome
        ><section class="stack start">
          <BrandMark :size="44" />
          <div class="row wrap">
            <button v-for="text in EXAMPLES" :key="text" class="button small" @click="act({ kind: 'text', text })">
              {{ text }}
            </button>
          </div>
          <p class="caption"><kbd>Esc</kbd> hides this window</p>
        </section></template
      >
    </ConversationBody>
    <MessageComposer class="inset composer" @input.once="loadMessageList" />
  </main>
  <div aria-live="polite"><ToastBar v-if="toast" :shown="toast" /></div>
</template>

<style scoped>
main {
  display: flex;
  flex-direction: column;
  height: 100%;
}

header {
  flex: none;
  justify-content: flex-end;
  height: 46px;
  padding: 0 12px 0 24px;
}

.start {
  flex: 1;
  align-items: center;
  justify-content: center;
  gap: 16px;
  min-height: 0;
}

.inset {
  flex: none;
  width: calc(100% - 48px);
  max-width: var(--column);
  margin-inline: auto;
}

.composer {
  margin-top: auto;
  padding-bottom: 20px;
}
</style>
