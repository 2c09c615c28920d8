<script setup lang="ts">
import { Play } from "@lucide/vue";
import { computed, watchEffect } from "vue";
import FailedState from "../../../common/components/FailedState.vue";
import { plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Album, Artist } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import { playNow } from "../../player/api";
import { attempt } from "../../state/toast";
import { SQUARE } from "../browse/cells";
import DetailHero from "../browse/DetailHero.vue";
import DetailPage from "../browse/DetailPage.vue";
import { listingOf } from "../browse/pages";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { dotted } from "../browse/words";
import AlbumTile from "./AlbumTile.vue";
import { EVERYTHING, onLibraryChange, playableOf, tracksOf } from "./library";

const { artist } = defineProps<{ artist: Artist }>();
const emit = defineEmits<{ open: [album: Album]; back: [] }>();

const MOST_ALBUMS_PLAYED = 50;

const albums = createQuery(() => everyday({ type: "music_albums", query: EVERYTHING, artist: artist.id }));
const line = computed(() => dotted(plural(artist.albums, "album"), plural(artist.tracks, "song")));

async function play() {
  const played = albums.data?.items.slice(0, MOST_ALBUMS_PLAYED) ?? [];
  const tracks = (await Promise.all(played.map(({ id }) => tracksOf(id)))).flat();
  const isArtist = (name: string | null) => name?.toLowerCase() === artist.name.toLowerCase();
  // A compilation brings only their own songs.
  await playNow(tracks.filter((track) => [track.album_artist, ...track.artists].some(isArtist)).map(playableOf));
}

watchEffect(() => (albums.data?.total === 0 || albums.problem?.code === "closed") && emit("back"));
onLibraryChange(albums.reload);
void albums.reload();
</script>

<template>
  <DetailPage :label="artist.name" from="Artists" @back="emit('back')">
    <FailedState
      v-if="albums.problem"
      title="The albums did not load"
      :problem="albums.problem"
      @retry="albums.reload"
    />
    <VirtualGrid v-else :listing="listingOf(albums.data?.items)" :shape="SQUARE" label="Their albums">
      <template #head>
        <DetailHero kicker="Artist" :title="artist.name" :line shape="round">
          <template #art><ArtTile :title="artist.name" kind="song" /></template>
          <button class="button primary" :disabled="!albums.data" @click="attempt(play())"><Play />Play</button>
        </DetailHero>
      </template>
      <template #default="{ item, tabindex }"
        ><AlbumTile :album="item" :tabindex @open="emit('open', item)"
      /></template>
    </VirtualGrid>
  </DetailPage>
</template>
