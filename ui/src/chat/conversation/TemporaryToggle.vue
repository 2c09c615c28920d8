<script setup lang="ts">
import { MessageSquareDashed } from "@lucide/vue";
import { computed } from "vue";
import { MODIFIER } from "../shortcuts";
import { toggleTemporary } from "../state/actions";
import { conversation } from "../state/conversation";
import { panel } from "../state/layout";

const label = computed(() => (conversation.id ? "End chat" : "Temporary"));
</script>

<template>
  <button
    v-if="!conversation.id || conversation.temporary"
    class="button small quiet"
    :aria-label="label"
    :aria-pressed="conversation.temporary"
    :title="`${conversation.id ? 'End this temporary chat' : 'Keep nothing of this chat'} (${MODIFIER} T)`"
    @click="toggleTemporary"
  >
    <!-- Beside the panel there is room for the icon alone. -->
    <MessageSquareDashed />{{ panel ? "" : label }}
  </button>
</template>

<style scoped>
.button[aria-pressed="true"] {
  background: var(--selected);
  color: var(--accent-text);
}
</style>
