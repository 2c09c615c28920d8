<script setup lang="ts">
// Web results: those of the open chat's last search, until the owner searches here.

import { ExternalLink, Newspaper } from "@lucide/vue";
import { computed, ref, shallowRef, watch } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import SearchField from "../../../common/components/SearchField.vue";
import { plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Card, Item } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import { openLink } from "../../state/actions";
import { conversation } from "../../state/conversation";
import { findGrant } from "../../state/overview";
import { STORY } from "../browse/cells";
import DetailHero from "../browse/DetailHero.vue";
import DetailPage from "../browse/DetailPage.vue";
import FactList from "../browse/FactList.vue";
import { listingOf } from "../browse/pages";
import PanelHeader from "../PanelHeader.vue";
import VirtualGrid from "../browse/VirtualGrid.vue";
import PanelProblem from "../PanelProblem.vue";
import StoryTile from "./StoryTile.vue";
import { siteOf } from "./site";

const { node } = defineProps<{ node: string | undefined }>();

const TOPICS = ["Bitcoin news", "Lightning Network", "Self-hosting", "Nostr"];

const typed = ref("");
/** Only a search that the owner sends leaves the node: nothing is looked up while they type. */
const sent = ref<string>();
const opened = shallowRef<Item>();

const own = createQuery(() =>
  everyday({ type: "peek", call: { tool: "web_search", args: { query: sent.value ?? "", node: node ?? null } } }),
);
const inChat = computed(() =>
  conversation.messages
    .flatMap((message) =>
      message.role === "tool" && message.call.tool === "web_search" && message.card?.kind === "list" ? message : [],
    )
    .at(-1),
);
const grant = computed(() => findGrant(node ?? null, "search"));
const stories = computed(() => itemsOf(sent.value ? own.data : inChat.value?.card));
const problem = computed(() =>
  grant.value?.access === "closed" ? { code: "closed" as const, message: "" } : sent.value && own.problem,
);

function itemsOf(card: Card | null | undefined) {
  return card?.kind === "list" ? card.items : undefined;
}

function search(query: string) {
  [typed.value, sent.value, own.data, own.problem] = [query, query.trim() || undefined, undefined, undefined];
  if (sent.value) void own.reload();
}

watch(
  [() => inChat.value?.id, () => grant.value?.access],
  () => {
    [sent.value, opened.value] = [undefined, undefined];
    typed.value = (inChat.value?.call.args as { query?: string } | undefined)?.query ?? "";
  },
  { immediate: true },
);
</script>

<template>
  <PanelHeader
    title="News"
    :detail="stories && !problem ? `${plural(stories.length, 'result')} from the web` : undefined"
  />
  <BlankState
    v-if="!node || !grant?.served"
    :icon="Newspaper"
    title="News comes through a node"
    text="It is found by SearXNG on an Archipelago node. Switch to one, or add one in Settings."
  />
  <template v-else>
    <form v-if="grant.access !== 'closed'" class="inset" @submit.prevent="search(typed)">
      <SearchField v-model="typed" label="Search the web, then press Enter" />
    </form>
    <PanelProblem
      v-if="problem"
      title="The search gave nothing"
      category="search"
      :node
      :problem
      @retry="search(typed)"
    />
    <VirtualGrid
      v-else-if="sent || stories"
      v-slot="{ item, tabindex }"
      :listing="listingOf(stories)"
      :shape="STORY"
      label="News"
    >
      <StoryTile
        :data-item="item.title"
        data-category="search"
        :data-node="node"
        :story="item"
        :tabindex
        @click="opened = item"
      />
    </VirtualGrid>
    <BlankState
      v-else
      :icon="Newspaper"
      tone="accent"
      title="What is happening?"
      :text="`Your words go to search engines through ${node}, and only when you ask.`"
    >
      <div class="row wrap topics">
        <button v-for="topic in TOPICS" :key="topic" class="button small" @click="search(topic)">{{ topic }}</button>
      </div>
    </BlankState>
  </template>
  <DetailPage v-if="opened" :label="opened.title" from="News" @back="opened = undefined">
    <div class="scrolling">
      <DetailHero :kicker="siteOf(opened)" :title="opened.title" line="">
        <template #art><ArtTile :title="opened.title" kind="song" /></template>
        <button v-if="opened.link" class="button primary" @click="openLink(opened.link)">
          <ExternalLink />Open in the browser
        </button>
      </DetailHero>
      <FactList :facts="{ Summary: opened.detail, Address: opened.link }" />
    </div>
  </DetailPage>
</template>

<style scoped>
.topics {
  justify-content: center;
}
</style>
