<script setup lang="ts">
import { Volume1, Volume2, VolumeX } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import { settings } from "./bar";
import RangeSlider from "./RangeSlider.vue";

let beforeMuting = 0;

function toggleMute() {
  [settings.volume, beforeMuting] = [settings.volume ? 0 : beforeMuting || 1, settings.volume];
}

function nudge(by: number) {
  settings.volume = Math.max(0, Math.min(1, settings.volume + by));
}
</script>

<template>
  <div class="row volume">
    <IconButton
      :icon="settings.volume === 0 ? VolumeX : settings.volume < 0.5 ? Volume1 : Volume2"
      :label="settings.volume ? 'Mute' : 'Unmute'"
      @click="toggleMute"
    />
    <RangeSlider
      label="Volume"
      :value="settings.volume"
      :max="1"
      @slide="settings.volume = $event"
      @keydown.left.prevent.stop="nudge(-0.05)"
      @keydown.right.prevent.stop="nudge(0.05)"
    />
  </div>
</template>

<style scoped>
.volume {
  gap: 2px;
}

input {
  width: 84px;
}
</style>
