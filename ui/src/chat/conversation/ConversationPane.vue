<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import { conversation } from "../state/conversation";
import { away } from "../state/overview";
import ComposerBar from "./ComposerBar.vue";
import ConversationBody from "./ConversationBody.vue";
import ConversationHeader from "./ConversationHeader.vue";
import { loadMessageList } from "./loadMessageList";
import MessageComposer from "./MessageComposer.vue";
import NodeBanner from "./NodeBanner.vue";
import WelcomeView from "./WelcomeView.vue";

const AwayCard = defineAsyncComponent(() => import("./AwayCard.vue"));
const TemporaryNote = defineAsyncComponent(() => import("./TemporaryNote.vue"));
const TerminalChat = defineAsyncComponent(() => import("./TerminalChat.vue"));
</script>

<template>
  <main>
    <ConversationHeader />
    <NodeBanner class="banner" />
    <TemporaryNote v-if="conversation.temporary" class="banner" />
    <AwayCard v-if="away.data" class="banner" :away="away.data" />
    <ConversationBody>
      <template #welcome><WelcomeView /></template>
    </ConversationBody>
    <TerminalChat v-if="conversation.chat?.kind === 'terminal'" class="composer" :chat="conversation.chat" />
    <MessageComposer v-show="conversation.chat?.kind !== 'terminal'" class="composer" @input.once="loadMessageList" />
    <ComposerBar v-show="conversation.chat?.kind !== 'terminal'" class="bar" />
  </main>
</template>

<style scoped>
main {
  display: flex;
  flex-direction: column;
}

.banner,
.bar,
.composer {
  flex: none;
  width: calc(100% - 48px);
  max-width: var(--column);
  margin-inline: auto;
}

.banner {
  margin-bottom: 8px;
}

.composer {
  margin-top: auto;
}
</style>
