<script setup lang="ts">
import { useEventListener } from "@vueuse/core";
import { computed, onBeforeUnmount, onMounted, useTemplateRef, watch, watchEffect } from "vue";
import type { Playable } from "../../../protocol";
import { deck as audioDeck, settings } from "../bar";
import { createDeck } from "../deck";
import PlayButton from "../PlayButton.vue";
import { loudness } from "../queue";
import { filmDeck as deck, skip } from "../remote";
import SeekBar from "../SeekBar.vue";
import { formatFailure } from "../source";
import VolumeControl from "../VolumeControl.vue";
import FailedItem from "./FailedItem.vue";
import FilmSubtitles from "./FilmSubtitles.vue";

const { item, preview, atSeconds } = defineProps<{ item: Playable; preview: boolean; atSeconds?: number }>();

const video = useTemplateRef("video");

/** With a decoder for the sound alone, the element plays on and reports nothing. */
const lacksPicture = computed(() => {
  const film = deck.value;
  return film !== undefined && film.position > 1 && video.value?.played.length && !video.value.videoWidth;
});
const failure = computed(() => deck.value?.failure ?? (lacksPicture.value ? formatFailure(item) : undefined));

function begin() {
  audioDeck.value.pause();
  deck.value?.cue(item, preview, atSeconds);
  deck.value?.play();
}

onMounted(() => {
  if (video.value) deck.value = createDeck(video.value, () => {});
  begin();
});
watch([() => item, () => atSeconds], begin);
watchEffect(() => video.value && (video.value.volume = loudness(settings.volume)));
onBeforeUnmount(() => {
  deck.value?.cue();
  deck.value = undefined;
});

useEventListener("keydown", (event) => {
  const isButtons = event.key === " " && event.target instanceof HTMLButtonElement;
  const run = { " ": deck.value?.toggle, ArrowLeft: () => skip(-1), ArrowRight: () => skip(1) }[event.key];
  if (!run || isButtons) return;
  event.preventDefault();
  run();
});
</script>

<template>
  <div class="film">
    <div class="stage">
      <video v-show="!failure" ref="video" @click="deck?.toggle" />
      <FailedItem v-if="failure" :item :failure @retry="deck?.play" />
    </div>
    <footer v-if="deck" class="row">
      <PlayButton :deck />
      <SeekBar class="grow" :deck />
      <FilmSubtitles v-if="!preview" :film="item.media" :deck />
      <VolumeControl />
    </footer>
  </div>
</template>

<style scoped>
.film {
  position: relative;
  display: grid;
  grid-template: minmax(0, 1fr) 64px / minmax(0, 1fr);
}

.stage {
  display: flex;
}

video {
  width: 100%;
  height: 100%;
}

footer {
  padding: 0 22px;
}
</style>
