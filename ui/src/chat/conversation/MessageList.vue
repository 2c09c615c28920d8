<script setup lang="ts">
import { ArrowDown } from "@lucide/vue";
import { computed, defineAsyncComponent, useTemplateRef, watch } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import { requestsSent } from "../state/actions";
import { conversation, forgetEarlier, loadEarlier, turn } from "../state/conversation";
import { openedPassage } from "../state/passage";
import MessageRow from "./MessageRow.vue";
import { timeline } from "./timeline";
import TrimLine from "./TrimLine.vue";
import TurnProgress from "./TurnProgress.vue";
import { useStickyScroll } from "./useStickyScroll";

const PassageView = defineAsyncComponent(() => import("./PassageView.vue"));

const READ_AHEAD_PIXELS = 600;

const scroller = useTemplateRef("scroller");
const { atEnd, scrollToEnd } = useStickyScroll(scroller, useTemplateRef("content"));
const entries = computed(() => timeline(conversation.messages));
const firstSeen = computed(() => {
  const cut = conversation.chat?.kind === "native" ? conversation.chat.trimmed_before : null;
  // A cut above the pages held has no place among them.
  if (cut === null || cut < (conversation.messages[0]?.id ?? 0)) return undefined;
  return conversation.messages.find(({ id, role }) => role === "user" && id >= cut);
});
const running = computed(() => !!turn.value);
const isTerminal = computed(() => conversation.chat?.kind === "terminal");

function readAhead() {
  if (scroller.value && scroller.value.scrollTop < READ_AHEAD_PIXELS) void loadEarlier();
}

watch(requestsSent, () => {
  scrollToEnd();
  forgetEarlier();
});
</script>

<template>
  <div class="messages">
    <div ref="scroller" class="scroller" role="log" aria-label="Conversation" tabindex="0" @scroll="readAhead">
      <div ref="content" class="stack content">
        <LoadingRows v-if="!conversation.chat && !entries.length" />
        <button v-if="conversation.more" class="button small quiet" @click="loadEarlier">Show earlier messages</button>
        <template v-for="entry in entries" :key="entry.message.id">
          <TrimLine v-if="entry.message === firstSeen" />
          <MessageRow v-bind="entry" :last="entry.last && !running && !isTerminal" />
        </template>
        <TurnProgress />
      </div>
    </div>
    <PassageView v-if="openedPassage" :citation="openedPassage" @close="openedPassage = undefined" />
    <span v-if="!atEnd" class="popup jump"
      ><IconButton :icon="ArrowDown" label="Go to the latest message" @click="scrollToEnd"
    /></span>
  </div>
</template>

<style scoped>
.messages {
  position: relative;
  flex: 1;
  min-height: 0;
}

/* Messages fade out at both edges instead of being cut. */
.messages::before,
.messages::after {
  content: "";
  position: absolute;
  inset: 0 10px auto 0;
  z-index: 1;
  height: 14px;
  background: linear-gradient(var(--base), var(--base-clear));
  pointer-events: none;
}

.messages::after {
  inset: auto 10px 0 0;
  background: linear-gradient(var(--base-clear), var(--base));
}

/* The scroll bar takes the right margin's last 10 pixels, whether or not it shows. */
.scroller {
  position: relative;
  height: 100%;
  padding: 0 14px 0 24px;
  overflow: hidden scroll;
  outline-offset: -2px;
}

.content {
  gap: 10px;
  max-width: var(--column);
  margin: auto;
  padding: 4px 0 16px;
  font-size: 14.5px;
}

.jump {
  position: absolute;
  bottom: 16px;
  left: calc(50% - 18px);
  display: flex;
  padding: 2px;
}
</style>
