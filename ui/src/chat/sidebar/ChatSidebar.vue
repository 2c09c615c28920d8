<script setup lang="ts">
import { Keyboard, Settings, SquarePen, SquareTerminal } from "@lucide/vue";
import { defineAsyncComponent, ref, useTemplateRef } from "vue";
import FailedState from "../../common/components/FailedState.vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import SearchField from "../../common/components/SearchField.vue";
import { MODIFIER } from "../shortcuts";
import { newChat, showSettings } from "../state/actions";
import { chats, loadMoreChats, reloadChats } from "../state/chats";
import { helpOpen, onFocusSearch } from "../state/layout";
import { skillRuns } from "../state/skillRuns";
import NodeSwitcher from "./NodeSwitcher.vue";

const ChatList = defineAsyncComponent(() => import("./ChatList.vue"));
const SearchResults = defineAsyncComponent(() => import("./SearchResults.vue"));
const SkillRunList = defineAsyncComponent(() => import("./SkillRunList.vue"));

const query = ref("");
const search = useTemplateRef("search");
const history = useTemplateRef("history");

const tabStop = () => history.value?.querySelector<HTMLElement>("[tabindex='0']");
onFocusSearch(() => search.value?.focus());
</script>

<template>
  <aside aria-label="Sidebar">
    <div class="stack top">
      <NodeSwitcher />
      <button class="nav-item new" @click="newChat">
        <SquarePen /><span class="grow">New chat</span>
        <span class="caption" aria-hidden="true">{{ MODIFIER }} N</span>
      </button>
      <button class="nav-item" @click="showSettings('terminal')"><SquareTerminal />New terminal chat…</button>
      <SearchField
        ref="search"
        v-model="query"
        label="Search chats"
        @keydown.down.prevent="tabStop()?.focus()"
        @keydown.enter="tabStop()?.click()"
      />
    </div>
    <nav ref="history" aria-label="Chats">
      <SearchResults v-if="query.trim()" :query="query.trim()" />
      <FailedState v-else-if="chats.problem" title="Chats did not load" :problem="chats.problem" @retry="reloadChats" />
      <LoadingRows v-else-if="!chats.list" class="top" :count="4" :height="28" />
      <ChatList v-else-if="chats.list.length" :chats="chats.list" @near-end="loadMoreChats" />
      <p v-else class="caption none">Your chats will be kept here, on this computer.</p>
    </nav>
    <SkillRunList v-if="skillRuns.data?.length" :runs="skillRuns.data" />
    <footer class="row">
      <button class="nav-item grow" @click="showSettings()"><Settings />Settings</button>
      <IconButton :icon="Keyboard" label="Keyboard shortcuts" @click="helpOpen = true" />
    </footer>
  </aside>
</template>

<style scoped>
aside {
  display: flex;
  flex: none;
  flex-direction: column;
  width: 244px;
  border-right: 1px solid var(--line);
  background: var(--side);
}

.top {
  gap: 6px;
  padding: 8px 10px 4px;
}

.new {
  color: var(--text);
  font-weight: 500;
}

.new .caption {
  font-size: 11.5px;
  font-weight: 400;
}

nav {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.none {
  margin: auto;
  padding: 0 36px;
  text-align: center;
}

footer {
  gap: 4px;
  padding: 8px 10px;
  border-top: 1px solid var(--line);
}
</style>
