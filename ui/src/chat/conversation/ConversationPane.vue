<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import FailedState from "../../common/components/FailedState.vue";
import { conversation, reloadConversation } from "../state/conversation";
import { away, overview } from "../state/overview";
import ComposerBar from "./ComposerBar.vue";
import ConversationHeader from "./ConversationHeader.vue";
import MessageComposer from "./MessageComposer.vue";
import NodeBanner from "./NodeBanner.vue";
import WelcomeView from "./WelcomeView.vue";

const AwayCard = defineAsyncComponent(() => import("./AwayCard.vue"));
const loadMessageList = () => import("./MessageList.vue");
const MessageList = defineAsyncComponent(loadMessageList);
const TemporaryNote = defineAsyncComponent(() => import("./TemporaryNote.vue"));
const TerminalChat = defineAsyncComponent(() => import("./TerminalChat.vue"));
</script>

<template>
  <main>
    <ConversationHeader />
    <NodeBanner class="banner" />
    <TemporaryNote v-if="conversation.temporary" class="banner" />
    <AwayCard v-if="away.data" class="banner" :away="away.data" />
    <FailedState
      v-if="overview.problem"
      title="Skerry could not start"
      :problem="overview.problem"
      @retry="overview.reload"
    />
    <WelcomeView v-else-if="!conversation.id" />
    <FailedState
      v-else-if="conversation.problem"
      title="This chat did not load"
      :problem="conversation.problem"
      @retry="reloadConversation"
    />
    <MessageList v-else :key="conversation.id" />
    <TerminalChat v-if="conversation.chat?.kind === 'terminal'" class="composer" :chat="conversation.chat" />
    <!-- The first keystroke fetches the code that the answer will need. -->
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
