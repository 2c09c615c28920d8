<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { defineAsyncComponent } from "vue";
import ConversationPane from "./conversation/ConversationPane.vue";
import { handleShortcut } from "./shortcuts";
import ChatSidebar from "./sidebar/ChatSidebar.vue";
import { helpOpen, panel, sidebarOpen } from "./state/layout";
import { toast } from "./state/toast";
import { hasSaved } from "./state/updates";

// The first frame needs none of these.
const ContentPanel = defineAsyncComponent(() => import("./panel/ContentPanel.vue"));
const SavesTray = defineAsyncComponent(() => import("./SavesTray.vue"));
const ShortcutSheet = defineAsyncComponent(() => import("./ShortcutSheet.vue"));
const ToastBar = defineAsyncComponent(() => import("./ToastBar.vue"));

useEventListener("keydown", handleShortcut);
</script>

<template>
  <div class="window">
    <ChatSidebar v-show="sidebarOpen" />
    <ConversationPane class="grow" />
    <ContentPanel v-if="panel" :view="panel" />
  </div>
  <div aria-live="polite"><ToastBar v-if="toast" :shown="toast" /></div>
  <SavesTray v-if="hasSaved" />
  <ShortcutSheet v-if="helpOpen" @close="helpOpen = false" />
</template>

<style scoped>
.window {
  display: flex;
  height: 100%;
}
</style>
