<script setup lang="ts">
import { Info, RefreshCw } from "@lucide/vue";
import { useThrottleFn } from "@vueuse/core";
import { computed, ref, shallowRef, useTemplateRef, watch } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import IconButton from "../../../common/components/IconButton.vue";
import { formatBytes, plural } from "../../../common/format";
import { everyday } from "../../../common/shell";
import type { ContentSort } from "../../../protocol";
import { isPlaying, nowPlaying, playNow } from "../../player/api";
import type { GridSearch } from "../../state/layout";
import { nodes } from "../../state/overview";
import { attempt } from "../../state/toast";
import { onUpdate } from "../../state/updates";
import BrowseBar from "../browse/BrowseBar.vue";
import CoverTile from "../browse/CoverTile.vue";
import DetailPage from "../browse/DetailPage.vue";
import ListingState from "../browse/ListingState.vue";
import MediaRow from "../browse/MediaRow.vue";
import { createPages, listingOf } from "../browse/pages";
import { isInPlayer, playableMenu, playAmong } from "../browse/playing";
import PanelHeader from "../PanelHeader.vue";
import VirtualGrid from "../browse/VirtualGrid.vue";
import EpisodeRow from "./EpisodeRow.vue";
import { type ContentGridName, GRIDS } from "./grids";
import ItemArt from "./ItemArt.vue";
import ItemDetail from "./ItemDetail.vue";
import { type Entry, playableOf, readEntries } from "./items";
import PriceBadge from "./PriceBadge.vue";
import SourceLabel from "./SourceLabel.vue";
import SourceNotices from "./SourceNotices.vue";
import { ALL_SOURCES, passes, sourceMenu } from "./sources";

const { grid, search } = defineProps<{ grid: ContentGridName; search?: GridSearch }>();

const { title, noun, kind, icon, shape, orders, hint } = GRIDS[grid];

const text = ref("");
const filter = shallowRef(ALL_SOURCES);
const sort = ref(Object.keys(orders)[0] as ContentSort);
const opened = shallowRef<Entry>();
const cells = useTemplateRef("cells");
const refreshes = ref(0);

const read = (offset: number, limit: number) =>
  readEntries({ kind, text: text.value, sort: sort.value, ...filter.value, offset, limit });
const pages = createPages(read);

const sources = computed(() => pages.latest?.sources ?? []);
const asked = computed(() => sources.value.filter((source) => passes(source, filter.value)));
const isAwaited = computed(
  () => asked.value.some(({ state }) => state === "loading") || (refreshes.value > 0 && !asked.value.length),
);
const silent = computed(() => asked.value.filter(({ state }) => state === "unreachable" || state === "failed"));

async function refresh(force: boolean) {
  const listed = everyday({ type: "refresh_content", node: null, force });
  refreshes.value += 1;
  // Unasked, a refusal needs no toast: the grid shows the same one.
  await (force ? attempt(listed) : listed.catch(() => undefined));
  refreshes.value -= 1;
}

function play(item: Entry, index: number) {
  const chosen = playableOf(item);
  if (!chosen) return;
  if (item.kind === "film" || item.kind === "podcast") return playNow([chosen]);
  return playAmong(chosen, index, async (offset, limit) => (await read(offset, limit)).items.map(playableOf));
}

/** A song or an image has little to tell, so in its own grid it plays at once. */
function open(item: Entry, index: number) {
  if ((kind === "song" || kind === "image") && playableOf(item)) void play(item, index);
  else opened.value = item;
}

function menuOf(item: Entry) {
  const whole = playableOf(item);
  return [...(whole ? playableMenu(whole) : []), { label: "Details", icon: Info, run: () => (opened.value = item) }];
}

/** Follows it from locked to owned, and closes it once it may not be shown. */
async function reloadOpened() {
  const was = opened.value;
  if (!was) return;
  const { items } = await readEntries({ kind: was.kind, text: was.title }).catch(() => ({ items: [] as Entry[] }));
  if (opened.value === was) opened.value = items.find(({ key }) => key === was.key);
}

function showAll() {
  [text.value, filter.value] = ["", ALL_SOURCES];
}

const reload = useThrottleFn(() => (pages.reload(), reloadOpened()), 150, true);

watch(
  () => search,
  () => {
    [text.value, opened.value] = [search?.text ?? "", undefined];
    filter.value = search?.origin ? { origin: search.origin, source: null } : ALL_SOURCES;
  },
  { immediate: true },
);
watch([text, filter, sort], () => (cells.value?.rewind(), pages.restart()), { immediate: true });
// What failed while a node was away would otherwise stay marked as unreachable.
watch(nodes, (now, before) => {
  const wasAway = (name: string) => before.some((node) => node.name === name && node.link !== "online");
  const back = now.filter(({ name, link }) => link === "online" && wasAway(name));
  if (back.some(({ name }) => silent.value.some(({ node }) => node === name))) void refresh(true);
});
if (kind === "podcast") watch([nowPlaying, isPlaying], reload);
onUpdate(({ type }) => {
  if (type === "refresh") void refresh(false);
  if (type === "refresh" || type === "content" || type === "music") void reload();
});
void refresh(false);
</script>

<template>
  <PanelHeader :title :detail="pages.total ? plural(pages.total, noun) : undefined">
    <IconButton
      v-if="!pages.problem"
      :icon="RefreshCw"
      label="Ask every source again"
      :disabled="refreshes > 0"
      @click="refresh(true)"
    />
  </PanelHeader>
  <slot />
  <BrowseBar
    v-if="pages.problem?.code !== 'closed'"
    v-model:text="text"
    v-model:order="sort"
    :label="`Search ${grid}`"
    :orders
    :sources="sourceMenu(sources, filter, (chosen) => (filter = chosen))"
  />
  <SourceNotices :sources="asked" />
  <VirtualGrid
    v-if="!pages.problem && (pages.total !== 0 || isAwaited)"
    ref="cells"
    v-slot="{ item, index, tabindex }"
    :listing="pages.total === 0 ? listingOf<Entry>(undefined) : pages"
    :shape
    :label="title"
  >
    <EpisodeRow
      v-if="kind === 'podcast'"
      :data-node="item.from?.node"
      :item
      :tabindex
      :menu="() => menuOf(item)"
      @open="open(item, index)"
      @play="play(item, index)"
    />
    <CoverTile
      v-else-if="shape.artRatio"
      :data-node="item.from?.node"
      :title="item.title"
      :tabindex
      :on-play="kind === 'film' && playableOf(item) ? () => play(item, index) : undefined"
      :menu="kind === 'image' ? () => menuOf(item) : undefined"
      @open="open(item, index)"
    >
      <template #art><ItemArt :item large /></template>
      <template #corner><PriceBadge :item over /></template>
      <span v-if="kind === 'film' && item.year" class="figure">{{ item.year }}</span>
      <SourceLabel :source="item.from" />
    </CoverTile>
    <MediaRow
      v-else
      :data-node="item.from?.node"
      :title="kind ? item.title : item.file_name || item.title"
      :tabindex
      :current="isInPlayer(item.media)"
      :menu="() => menuOf(item)"
      @open="open(item, index)"
    >
      <template #art><ItemArt :item /></template>
      <template #badge><PriceBadge :item /></template>
      <SourceLabel :source="item.from" />
      <span v-if="kind && item.artist" class="truncate"
        >· <bdi>{{ item.artist }}</bdi></span
      >
      <span v-else-if="item.size_bytes !== null" class="figure">· {{ formatBytes(item.size_bytes) }}</span>
    </MediaRow>
  </VirtualGrid>
  <BlankState
    v-else-if="silent.length && silent.length === asked.length"
    :icon
    tone="warning"
    title="No answer"
    :text="`Skerry cannot tell which ${grid} are there.`"
  >
    <button class="button small" :disabled="refreshes > 0" @click="refresh(true)">Try again</button>
  </BlankState>
  <ListingState
    v-else
    :icon
    :noun="grid"
    :hint
    :problem="pages.problem"
    :narrowed="!!text || !!(filter.origin ?? filter.source)"
    @retry="pages.reload"
    @widen="showAll"
  />
  <DetailPage v-if="opened" :label="opened.title" :from="title" @back="opened = undefined">
    <ItemDetail :item="opened" />
  </DetailPage>
</template>

<style scoped>
.figure {
  flex: none;
  margin-right: 3px;
}
</style>
