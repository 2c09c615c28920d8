<script setup lang="ts">
import { Play } from "@lucide/vue";
import { computed } from "vue";
import IconButton from "../../../common/components/IconButton.vue";
import LevelBar from "../../../common/components/LevelBar.vue";
import type { MenuItem } from "../../parts/menu";
import MediaRow from "../browse/MediaRow.vue";
import { isInPlayer } from "../browse/playing";
import { dotted, formatMinutes } from "../browse/words";
import ItemArt from "./ItemArt.vue";
import { type Entry, playableOf } from "./items";
import PriceBadge from "./PriceBadge.vue";
import SourceLabel from "./SourceLabel.vue";

const { item } = defineProps<{ item: Entry; tabindex: number; menu: () => MenuItem[] }>();
defineEmits<{ open: []; play: [] }>();

const length = computed(() => {
  if (item.resume) return `${formatMinutes(item.resume.duration_secs - item.resume.position_secs)} left`;
  return item.duration_secs && formatMinutes(item.duration_secs);
});
</script>

<template>
  <MediaRow class="episode" :title="item.title" :tabindex :current="isInPlayer(item.media)" :menu @open="$emit('open')">
    <template #art><ItemArt :item /></template>
    <span class="truncate soft">{{ dotted(item.collection ?? item.artist) }}</span>
    <PriceBadge :item />
    <template #below>
      <span class="row caption facts">
        <SourceLabel :source="item.from" />
        <LevelBar
          v-if="item.resume"
          :percent="(100 * item.resume.position_secs) / item.resume.duration_secs"
          label="Heard"
        />
        <span v-if="length" class="length">{{ length }}</span>
      </span>
    </template>
    <template #action>
      <IconButton
        v-if="playableOf(item)"
        class="play"
        :icon="Play"
        :label="`${item.resume ? 'Resume' : 'Play'} ${item.title}`"
        :tabindex
        @click="$emit('play')"
      />
    </template>
  </MediaRow>
</template>

<style scoped>
.episode {
  --picture: 64px;
}

.price {
  padding-block: 0;
}

.facts {
  margin-top: 3px;
  font-size: 12px;
}

.facts > [role] {
  flex: 0 1 56px;
}

.length {
  flex: none;
}

.play {
  width: 34px;
  height: 34px;
  border-radius: 50%;
  background: var(--selected);
  color: var(--text);
}

.play :deep(.lucide) {
  width: 14px;
  fill: currentColor;
}
</style>
