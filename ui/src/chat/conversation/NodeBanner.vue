<script setup lang="ts">
import { computed } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import type { Link } from "../../protocol";
import { newChat, showSettings } from "../state/actions";
import { chatNode, conversation } from "../state/conversation";
import { overview } from "../state/overview";

const TROUBLES: Partial<Record<Link, { tone: "warning" | "bad"; state: string; next: string; button: string }>> = {
  offline: {
    tone: "warning",
    state: "is offline.",
    next: "Skerry reconnects as soon as it answers.",
    button: "Open settings",
  },
  signed_out: {
    tone: "warning",
    state: "has signed Skerry out.",
    next: "Sign in again to carry on.",
    button: "Sign in",
  },
  certificate_changed: {
    tone: "bad",
    state: "has a different certificate.",
    next: "Nothing is sent to it until you accept the new one.",
    button: "Review",
  },
  moved: {
    tone: "warning",
    state: "seems to have moved.",
    next: "Its name leads somewhere new, and nothing is sent there until you agree.",
    button: "Review",
  },
};

const trouble = computed(() => chatNode.value && TROUBLES[chatNode.value.link]);
</script>

<template>
  <CalloutBox v-if="trouble" :tone="trouble.tone">
    <strong>{{ chatNode?.name }} {{ trouble.state }}</strong> {{ trouble.next }}
    <template #action>
      <button class="button small" @click="showSettings('nodes')">{{ trouble.button }}</button>
    </template>
  </CalloutBox>
  <CalloutBox v-else-if="overview.data && conversation.chat && !chatNode" tone="neutral">
    This chat’s node has been removed.
    <template #action><button class="button small" @click="newChat">New chat</button></template>
  </CalloutBox>
</template>
