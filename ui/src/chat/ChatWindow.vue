<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { defineAsyncComponent } from "vue";
import ConversationPane from "./conversation/ConversationPane.vue";
import { forPlaylist, gallery, nowPlaying } from "./player/api";
import { handleShortcut } from "./shortcuts";
import ChatSidebar from "./sidebar/ChatSidebar.vue";
import { helpOpen, panel, panelWide, sidebarOpen } from "./state/layout";
import { toast } from "./state/toast";
import { hasSaved } from "./state/updates";

// The first frame needs none of these.
const ContentPanel = defineAsyncComponent(() => import("./panel/ContentPanel.vue"));
const LightboxView = defineAsyncComponent(() => import("./player/lightbox/LightboxView.vue"));
const PlayerBar = defineAsyncComponent(() => import("./player/PlayerBar.vue"));
const PlaylistPicker = defineAsyncComponent(() => import("./player/PlaylistPicker.vue"));
const SavesTray = defineAsyncComponent(() => import("./SavesTray.vue"));
const ShortcutSheet = defineAsyncComponent(() => import("./ShortcutSheet.vue"));
const ToastBar = defineAsyncComponent(() => import("./ToastBar.vue"));

useEventListener("keydown", handleShortcut);
</script>

<template>
  <div class="window">
    <div class="panes">
      <ChatSidebar v-show="sidebarOpen" />
      <div class="grow middle" :class="{ collapsed: panelWide }">
        <ConversationPane v-show="!panelWide" class="grow" />
        <div aria-live="polite"><ToastBar v-if="toast" :shown="toast" /></div>
      </div>
      <ContentPanel v-if="panel" :view="panel" />
    </div>
    <PlayerBar v-if="nowPlaying" :item="nowPlaying" />
  </div>
  <LightboxView v-if="gallery" :gallery @close="gallery = undefined" />
  <PlaylistPicker v-if="forPlaylist" :items="forPlaylist" @close="forPlaylist = undefined" />
  <SavesTray v-if="hasSaved" />
  <ShortcutSheet v-if="helpOpen" @close="helpOpen = false" />
</template>

<style scoped>
.window {
  display: flex;
  flex-direction: column;
  height: 100%;
}

.panes {
  display: flex;
  flex: 1;
  min-height: 0;
}

/* A toast is centred on the conversation, clear of the panel's controls, or else on the window. */
.middle {
  position: relative;
  display: flex;
}

.middle.collapsed {
  display: contents;
}
</style>
