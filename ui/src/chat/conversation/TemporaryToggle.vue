<script setup lang="ts">
import { MessageSquareDashed } from "@lucide/vue";
import { MODIFIER } from "../shortcuts";
import { toggleTemporary } from "../state/actions";
import { conversation } from "../state/conversation";
</script>

<template>
  <button
    v-if="!conversation.id || conversation.temporary"
    class="button small quiet"
    :aria-pressed="conversation.temporary"
    :title="`${conversation.id ? 'End this temporary chat' : 'Keep nothing of this chat'} (${MODIFIER} T)`"
    @click="toggleTemporary"
  >
    <MessageSquareDashed />{{ conversation.id ? "End chat" : "Temporary" }}
  </button>
</template>

<style scoped>
.button[aria-pressed="true"] {
  background: var(--selected);
  color: var(--accent-text);
}
</style>
