<script setup lang="ts">
import { Disc3, Layers, Music } from "@lucide/vue";
import { computed, ref, shallowRef, useTemplateRef, watch } from "vue";
import { capitalize, plural } from "../../../common/format";
import { NODE_ICONS } from "../../../common/nodes";
import { everyday } from "../../../common/shell";
import type { Album, Artist, MusicOrder, MusicPage, MusicQuery, Track } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import type { MenuItem } from "../../parts/menu";
import type { GridSearch } from "../../state/layout";
import { nodes } from "../../state/overview";
import { closedNodes, closedSources } from "../browse/access";
import BrowseBar from "../browse/BrowseBar.vue";
import { PORTRAIT, ROW, SQUARE } from "../browse/cells";
import CoverTile from "../browse/CoverTile.vue";
import ListingState from "../browse/ListingState.vue";
import MediaRow from "../browse/MediaRow.vue";
import { createPages } from "../browse/pages";
import { isInPlayer, playableMenu, playAmong } from "../browse/playing";
import PanelHeader from "../PanelHeader.vue";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { dotted, formatLength } from "../browse/words";
import AlbumPage from "./AlbumPage.vue";
import AlbumTile from "./AlbumTile.vue";
import ArtistPage from "./ArtistPage.vue";
import { onLibraryChange, playableOf } from "./library";
import NodeMark from "./NodeMark.vue";

const { section, search } = defineProps<{ section: keyof typeof SHAPES; search?: GridSearch }>();

const SHAPES = { albums: SQUARE, artists: PORTRAIT, songs: ROW };

const text = ref("");
const node = ref<string | null>(null);
const order = ref<MusicOrder | "usual">("usual");
const album = shallowRef<{ id: number; title: string }>();
const artist = shallowRef<Artist>();
const cells = useTemplateRef("cells");

function query(offset: number, limit: number): MusicQuery {
  return {
    node: node.value,
    text: text.value,
    order: order.value === "usual" ? undefined : order.value,
    offset,
    limit,
  };
}

const readSongs = (offset: number, limit: number) =>
  everyday({ type: "music_tracks", query: query(offset, limit), album: null });
const READERS: Record<typeof section, (offset: number, limit: number) => Promise<MusicPage<Album | Artist | Track>>> = {
  albums: (offset, limit) => everyday({ type: "music_albums", query: query(offset, limit), artist: null }),
  artists: (offset, limit) => everyday({ type: "music_artists", query: query(offset, limit) }),
  songs: readSongs,
};
const pages = computed(() => createPages(READERS[section]));

const orders = computed(() =>
  section === "artists"
    ? {}
    : { usual: text.value ? "Best match" : "Artist", title: "Title", year: "Year", added: "Recently added" },
);
const sources = computed((): MenuItem[] => [
  { label: "All sources", icon: Layers, checked: !node.value, run: () => (node.value = null) },
  ...nodes.value
    .filter((other) => !closedNodes.value.includes(other))
    .map(({ name, kind }) => ({
      label: name,
      icon: NODE_ICONS[kind],
      checked: node.value === name,
      run: () => (node.value = name),
    })),
  ...closedSources(),
]);

function play(track: Track, index: number) {
  return playAmong(playableOf(track), index, async (offset, limit) =>
    (await readSongs(offset, limit)).items.map(playableOf),
  );
}

function menuOf(track: Track) {
  const goToAlbum = () => (album.value = { id: track.album_id, title: track.album });
  return [...playableMenu(playableOf(track)), { label: "Go to the album", icon: Disc3, run: goToAlbum }];
}

watch(
  () => search,
  () => {
    [text.value, album.value, artist.value] = [search?.text ?? "", undefined, undefined];
    node.value = null;
  },
  { immediate: true },
);
watch([pages, text, node, order], () => (cells.value?.rewind(), pages.value.restart()), { immediate: true });
onLibraryChange(() => pages.value.reload());
</script>

<template>
  <PanelHeader title="Music" :detail="pages.total ? plural(pages.total, section.slice(0, -1)) : undefined" />
  <slot />
  <BrowseBar
    v-if="node || pages.problem?.code !== 'closed'"
    v-model:text="text"
    v-model:order="order"
    :label="`Search ${section}`"
    :orders
    :sources
  />
  <VirtualGrid
    v-if="!pages.problem && pages.total !== 0"
    ref="cells"
    v-slot="{ item, index, tabindex }"
    :listing="pages"
    :shape="SHAPES[section]"
    :label="capitalize(section)"
  >
    <MediaRow
      v-if="'album_id' in item"
      :data-node="item.node"
      :title="item.title"
      :tabindex
      :figure="formatLength(item.duration_secs)"
      :current="isInPlayer({ from: 'track', id: item.id })"
      :faded="!item.available"
      :menu="() => menuOf(item)"
      @open="play(item, index)"
    >
      <template #art
        ><ArtTile :title="item.album" kind="song" :wanted="{ use: 'cover', album: item.album_id }"
      /></template>
      <NodeMark :node="item.node" :available="item.available" />
      <span class="truncate">{{ dotted(item.artists.join(", "), item.album) }}</span>
    </MediaRow>
    <AlbumTile v-else-if="'discs' in item" :album="item" :tabindex @open="album = item" />
    <CoverTile v-else :title="item.name" :tabindex round @open="artist = item">
      <template #art><ArtTile :title="item.name" kind="song" /></template>
      {{ plural(item.tracks, "song") }}
    </CoverTile>
  </VirtualGrid>
  <ListingState
    v-else
    :icon="Music"
    :noun="section"
    hint="Music in your node’s Music folder, and in folders of this computer that you add, appears here."
    :problem="pages.problem"
    :narrowed="!!text || !!node"
    @retry="pages.reload"
    @widen="[text, node] = ['', null]"
  />
  <ArtistPage v-if="artist" :artist @open="album = $event" @back="artist = undefined" />
  <AlbumPage
    v-if="album"
    :id="album.id"
    :key="album.id"
    :title="album.title"
    :from="artist?.name ?? capitalize(section)"
    @back="album = undefined"
  />
</template>
