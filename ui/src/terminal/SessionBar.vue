<script setup lang="ts">
import { ref } from "vue";
import CopyButton from "../common/components/CopyButton.vue";
import StatusBadge from "../common/components/StatusBadge.vue";
import { isRunning, sessionBadge } from "../common/terminals";
import type { TerminalTab } from "../protocol";

defineProps<{ tab: TerminalTab }>();
defineEmits<{ end: []; dismiss: [] }>();

const asking = ref(false);
</script>

<template>
  <footer class="row">
    <StatusBadge class="status" :badge="sessionBadge(tab.chat)" />
    <template v-if="isRunning(tab.chat)">
      <span class="grow caption truncate">{{
        asking
          ? "This ends all that it started."
          : "Closing this window leaves it running. Ctrl+Shift+C and V copy and paste."
      }}</span>
      <button
        class="button small"
        :class="{ danger: asking }"
        @click="asking ? $emit('end') : (asking = true)"
        @blur="asking = false"
      >
        {{ asking ? "End it now" : "End…" }}
      </button>
    </template>
    <template v-else>
      <span class="row grow caption">
        <template v-if="tab.resume">
          <code class="truncate">{{ tab.resume }}</code>
          <CopyButton :text="tab.resume" label="Copy the command that resumes it" />
        </template>
      </span>
      <button class="button small" @click="$emit('dismiss')">Close</button>
    </template>
  </footer>
</template>

<style scoped>
footer {
  gap: 12px;
  padding: 7px 10px 7px 14px;
  border-top: 1px solid var(--line);
  background: var(--side);
}

.status {
  flex: none;
}
</style>
