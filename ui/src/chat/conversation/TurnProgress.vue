<script setup lang="ts">
import { LoaderCircle, ShieldAlert } from "@lucide/vue";
import { refThrottled } from "@vueuse/core";
import { computed } from "vue";
import type { Problem } from "../../protocol";
import { conversation, turn } from "../state/conversation";
import ErrorMessage from "./ErrorMessage.vue";
import ModelText from "./ModelText.vue";

const INTERRUPTED: Problem = { code: "cancelled", message: "Skerry closed before this was answered." };

// Tokens can come faster than it is worth parsing the whole reply again.
const streamed = refThrottled(
  computed(() => turn.value?.streamed ?? ""),
  50,
);

const unstoredEnding = computed(() => {
  const { chat, messages, failure } = conversation;
  const last = messages.at(-1);
  if (!last || last.role === "error") return undefined;
  return failure ?? (chat?.kind === "native" && chat.turn_status === "interrupted" ? INTERRUPTED : undefined);
});
</script>

<template>
  <template v-if="turn">
    <ModelText v-if="turn.streamed" aria-busy="true" :text="streamed" />
    <p v-if="turn.phase === 'confirming'" class="row status" data-tone="accent" role="status">
      <ShieldAlert />{{ turn.status }}
    </p>
    <p v-else-if="turn.phase === 'watching'" class="caption" role="status">
      You can carry on meanwhile. The outcome will show here.
    </p>
    <p v-else class="row status" data-tone="neutral" role="status">
      <LoaderCircle class="spin" />{{ turn.streamed ? "Writing" : turn.status || "Working" }}
    </p>
  </template>
  <ErrorMessage v-else-if="unstoredEnding" data-role="error" :problem="unstoredEnding" retryable />
</template>

<style scoped>
.status {
  min-height: 30px;
  color: var(--tone-text);
  font-size: 13.5px;
}
</style>
