<script setup lang="ts">
import { defineAsyncComponent } from "vue";
import FailedState from "../../common/components/FailedState.vue";
import { conversation, reloadConversation } from "../state/conversation";
import { overview } from "../state/overview";
import { loadMessageList } from "./loadMessageList";

defineSlots<{ welcome(): unknown }>();

const MessageList = defineAsyncComponent(loadMessageList);
</script>

<template>
  <FailedState
    v-if="overview.problem"
    title="Skerry could not start"
    :problem="overview.problem"
    @retry="overview.reload"
  />
  <slot v-else-if="!conversation.id" name="welcome" />
  <FailedState
    v-else-if="conversation.problem"
    title="This chat did not load"
    :problem="conversation.problem"
    @retry="reloadConversation"
  />
  <MessageList v-else :key="conversation.id" />
</template>
