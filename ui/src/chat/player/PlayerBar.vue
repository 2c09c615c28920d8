<script setup lang="ts">
import { CircleAlert, ListMusic, ListPlus, Repeat, Repeat1, Shuffle, SkipBack, SkipForward } from "@lucide/vue";
import { computed, ref } from "vue";
import CoreText from "../../common/components/CoreText.vue";
import IconButton from "../../common/components/IconButton.vue";
import type { Playable } from "../../protocol";
import ArtTile from "../parts/ArtTile.vue";
import { addToPlaylist } from "./api";
import { deck, next, previous, settings, toggleShuffle, upNext } from "./bar";
import FailureAction from "./FailureAction.vue";
import PlayButton from "./PlayButton.vue";
import QueueSheet from "./QueueSheet.vue";
import SeekBar from "./SeekBar.vue";
import VolumeControl from "./VolumeControl.vue";

defineProps<{ item: Playable }>();

const REPEATS = {
  off: { label: "Repeat: off", icon: Repeat, then: "all" },
  all: { label: "Repeat: all", icon: Repeat, then: "one" },
  one: { label: "Repeat: this one", icon: Repeat1, then: "off" },
} as const;

const repeat = computed(() => REPEATS[settings.repeat]);
const queueOpen = ref(false);
</script>

<template>
  <section class="player" aria-label="Player">
    <div v-if="deck.failure" class="row failure" data-tone="warning" role="alert">
      <CircleAlert />
      <span class="grow"><CoreText :text="deck.failure.message" /></span>
      <FailureAction :item :failure="deck.failure" @retry="deck.play" />
    </div>
    <div class="row playing">
      <div class="cover">
        <ArtTile
          :title="item.title"
          :kind="item.kind"
          :wanted="item.album === null ? undefined : { use: 'cover', album: item.album }"
        />
      </div>
      <div class="names">
        <strong class="truncate" :title="item.title">{{ item.title }}</strong>
        <span v-if="deck.preview || item.artist" class="truncate caption">{{
          deck.preview ? "Preview" : item.artist
        }}</span>
      </div>
      <IconButton v-if="!deck.preview" :icon="ListPlus" label="Add to a playlist" @click="addToPlaylist([item])" />
    </div>
    <div>
      <div class="row transport">
        <IconButton :icon="Shuffle" label="Shuffle" :aria-pressed="settings.shuffle" @click="toggleShuffle" />
        <IconButton :icon="SkipBack" label="Previous" class="step" @click="previous" />
        <PlayButton :deck />
        <IconButton :icon="SkipForward" label="Next" class="step" :disabled="!upNext" @click="next" />
        <IconButton
          :icon="repeat.icon"
          :label="repeat.label"
          :aria-pressed="settings.repeat !== 'off'"
          @click="settings.repeat = repeat.then"
        />
      </div>
      <SeekBar :deck />
    </div>
    <div class="row tools">
      <IconButton :icon="ListMusic" label="Queue" aria-haspopup="dialog" @click="queueOpen = true" />
      <VolumeControl />
    </div>
    <QueueSheet v-if="queueOpen" @close="queueOpen = false" />
  </section>
</template>

<style scoped>
.player {
  display: grid;
  flex: none;
  grid-template-columns: minmax(0, 1fr) minmax(300px, 1.25fr) minmax(0, 1fr);
  align-items: center;
  column-gap: 20px;
  padding: 8px 18px 6px 14px;
  border-top: 1px solid var(--line);
  background: var(--side);
}

.failure {
  grid-column: 1 / -1;
  margin-bottom: 8px;
  padding: 5px 5px 5px 12px;
  border-radius: 12px;
  background: var(--tone-wash);
  font-size: 13px;
}

.failure > .lucide {
  color: var(--tone-text);
}

.playing {
  gap: 12px;
}

.cover {
  position: relative;
  flex: none;
  width: 48px;
  height: 48px;
  overflow: hidden;
  border-radius: 9px;
}

.names {
  display: grid;
  font-size: 13.5px;
  line-height: 1.4;
}

.transport {
  justify-content: center;
  margin-bottom: 2px;
}

.transport .step {
  color: var(--text-soft);
}

.step :deep(.lucide) {
  fill: currentColor;
}

.transport [aria-pressed="true"] {
  background: none;
  color: var(--accent-text);
}

.tools {
  justify-content: end;
  gap: 4px;
}
</style>
