<script setup lang="ts">
import { ListEnd, Play } from "@lucide/vue";
import { computed, watchEffect } from "vue";
import FailedState from "../../../common/components/FailedState.vue";
import StatusBadge from "../../../common/components/StatusBadge.vue";
import { plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import type { AlbumId, Track } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import { enqueue, playNow } from "../../player/api";
import { TRACK } from "../browse/cells";
import DetailHero from "../browse/DetailHero.vue";
import DetailPage from "../browse/DetailPage.vue";
import MediaRow from "../browse/MediaRow.vue";
import MenuButton from "../browse/MenuButton.vue";
import { listingOf } from "../browse/pages";
import { isInPlayer, playableMenu, queueMenu } from "../browse/playing";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { dotted, formatLength, formatMinutes } from "../browse/words";
import { onLibraryChange, playableOf, tracksOf } from "./library";

const { id } = defineProps<{ id: AlbumId; title: string; from: string }>();
const emit = defineEmits<{ back: [] }>();

const tracks = createQuery(() => tracksOf(id));

const first = computed(() => tracks.data?.[0]);
const songs = computed(() => tracks.data?.map(playableOf) ?? []);
const hasDiscs = computed(() => tracks.data?.some(({ disc }) => disc !== first.value?.disc));
const line = computed(() => {
  const seconds = tracks.data?.reduce((sum, { duration_secs }) => sum + (duration_secs ?? 0), 0);
  const length = dotted(plural(songs.value.length, "song"), seconds && formatMinutes(seconds));
  return `${dotted(first.value?.album_artist, first.value?.year)}\n${length}`.trim();
});

function numberOf({ disc, track }: Track, index: number) {
  return `${hasDiscs.value ? `${disc ?? 1}.` : ""}${track ?? index + 1}`;
}

// Its category has closed, or its files have gone.
watchEffect(() => (tracks.data?.length === 0 || tracks.problem?.code === "closed") && emit("back"));
onLibraryChange(tracks.reload);
void tracks.reload();
</script>

<template>
  <DetailPage :label="title" :from @back="emit('back')">
    <FailedState
      v-if="tracks.problem"
      title="The album did not load"
      :problem="tracks.problem"
      @retry="tracks.reload"
    />
    <VirtualGrid v-else :listing="listingOf(tracks.data)" :shape="TRACK" label="Tracks">
      <template #head>
        <DetailHero :kicker="first?.compilation ? 'Compilation' : 'Album'" :title :line="first ? line : ''">
          <template #art><ArtTile :title kind="song" :wanted="{ use: 'cover', album: id }" /></template>
          <template v-if="first" #badges>
            <StatusBadge
              :badge="
                first.available
                  ? { text: first.node, tone: 'neutral' }
                  : { text: `Out of reach on ${first.node}`, tone: 'warning' }
              "
            />
            <StatusBadge v-if="first.sources[0]?.origin === 'purchase'" :badge="{ text: 'Owned', tone: 'good' }" />
            <span class="truncate caption">{{ dotted(first.genres[0], first.sources[0]?.format.toUpperCase()) }}</span>
          </template>
          <button class="button primary" :disabled="!first" @click="playNow(songs)"><Play />Play</button>
          <button class="button" :disabled="!first" @click="enqueue(songs)"><ListEnd />Add to the queue</button>
          <MenuButton label="More" :items="() => queueMenu(songs)" />
        </DetailHero>
      </template>
      <template #default="{ item, index, tabindex }">
        <MediaRow
          class="track"
          :data-node="item.node"
          :title="item.title"
          :tabindex
          :figure="formatLength(item.duration_secs)"
          :current="isInPlayer({ from: 'track', id: item.id })"
          :menu="() => playableMenu(playableOf(item))"
          @open="playNow(songs, index)"
        >
          <template #art
            ><span class="caption numeric">{{ numberOf(item, index) }}</span></template
          >
          <template v-if="item.artists.length && item.artists.join() !== item.album_artist" #default>
            <bdi class="truncate">{{ item.artists.join(", ") }}</bdi>
          </template>
        </MediaRow>
      </template>
    </VirtualGrid>
  </DetailPage>
</template>

<style scoped>
.track {
  --picture: 28px;
  white-space: nowrap;
}
</style>
