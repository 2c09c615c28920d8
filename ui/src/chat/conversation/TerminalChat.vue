<script setup lang="ts">
// Takes the composer's place. What the program prints, and its keyboard, are in the terminal window alone.

import { SquareTerminal } from "@lucide/vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { everyday } from "../../common/shell";
import { isRunning, sessionBadge } from "../../common/terminals";
import type { Chat } from "../../protocol";
import { attempt } from "../state/toast";

defineProps<{ chat: Chat }>();
</script>

<template>
  <section class="panel row" aria-label="Terminal chat">
    <span class="emblem" data-tone="accent"><SquareTerminal /></span>
    <div class="grow">
      <h3>Terminal chat</h3>
      <StatusBadge :badge="sessionBadge(chat)" bare />
    </div>
    <button
      class="button"
      :class="{ primary: isRunning(chat) }"
      @click="attempt(everyday({ type: 'show_terminal', chat: chat.id }))"
    >
      Show the terminal
    </button>
  </section>
</template>

<style scoped>
section {
  gap: 12px;
  margin-bottom: 20px;
  padding: 12px 14px;
}
</style>
