<script setup lang="ts">
import { Download, ExternalLink, Eye, Play, RotateCcw, Zap } from "@lucide/vue";
import { computed } from "vue";
import CalloutBox from "../../../common/components/CalloutBox.vue";
import { capitalize, formatBytes, formatMoment, plural } from "../../../common/format";
import { everyday } from "../../../common/shell";
import { isAudio, playNow, playPreview, saveMedia } from "../../player/api";
import { attempt } from "../../state/toast";
import DetailHero from "../browse/DetailHero.vue";
import FactList from "../browse/FactList.vue";
import MenuButton from "../browse/MenuButton.vue";
import { queueMenu } from "../browse/playing";
import { dotted, formatLength, formatMinutes } from "../browse/words";
import ItemArt from "./ItemArt.vue";
import { type Entry, playableOf } from "./items";
import PriceBadge from "./PriceBadge.vue";
import SourceLabel from "./SourceLabel.vue";

const { item } = defineProps<{ item: Entry }>();

const SHAPES = { film: "poster", image: "wide", song: "square", podcast: "square", file: "square" } as const;

const whole = computed(() => playableOf(item));
const sample = computed(() => playableOf({ ...item, price: { state: "free" } }));
const line = computed(() =>
  dotted(
    item.artist,
    item.kind === "podcast" && item.collection,
    item.year,
    item.duration_secs && formatMinutes(item.duration_secs),
  ),
);
const playLabel = computed(() => {
  if (item.resume) return `Resume at ${formatLength(item.resume.position_secs)}`;
  return item.kind === "image" ? "View" : "Play";
});
const facts = computed(() => ({
  File: item.file_name,
  Folder: item.kind !== "podcast" && item.collection,
  Size: item.size_bytes !== null && formatBytes(item.size_bytes),
  Added: item.added !== null && formatMoment(item.added),
  Where: dotted(item.from?.name, item.from?.origin === "peer" && `a peer of ${item.from.node}`),
  Listed: item.from?.state !== "ready" && !!item.from?.listed_at && formatMoment(item.from.listed_at),
}));
</script>

<template>
  <div class="scrolling">
    <DetailHero :kicker="capitalize(item.kind)" :title="item.title" :line :shape="SHAPES[item.kind]">
      <template #art><ItemArt :item large /></template>
      <template #badges><PriceBadge :item /><SourceLabel class="caption" :source="item.from" /></template>
      <template v-if="whole">
        <button v-if="item.kind !== 'file'" class="button primary" @click="playNow([whole])">
          <component :is="item.kind === 'image' ? Eye : Play" />{{ playLabel }}
        </button>
        <button v-if="item.resume" class="button" @click="playNow([whole], 0, 0)"><RotateCcw />From the start</button>
        <button class="button" :class="{ primary: item.kind === 'file' }" @click="saveMedia(whole.media)">
          <Download />Save
        </button>
        <MenuButton v-if="isAudio(whole)" label="More" :items="() => queueMenu(whole ? [whole] : [])" />
      </template>
      <template v-else-if="item.media && item.price.state === 'locked'">
        <button
          class="button primary"
          :disabled="!item.price.lightning"
          @click="attempt(everyday({ type: 'offer_purchase', media: item.media }))"
        >
          <Zap />Buy for {{ plural(item.price.sats, "sat") }}
        </button>
        <button v-if="sample && (isAudio(sample) || item.kind === 'film')" class="button" @click="playPreview(sample)">
          <Play />Preview
        </button>
      </template>
      <button
        v-else-if="item.from?.node"
        class="button primary"
        @click="attempt(everyday({ type: 'open_indeehub', node: item.from.node }))"
      >
        <ExternalLink />Open in IndeeHub
      </button>
    </DetailHero>
    <div class="stack notes">
      <CalloutBox v-if="item.from?.state === 'unreachable'" tone="warning">
        <bdi>{{ item.from.name }}</bdi> is unreachable, so this may not open.
      </CalloutBox>
      <CalloutBox v-if="item.price.state === 'locked' && !item.price.lightning" tone="neutral">
        This seller takes no Lightning payments. Buy it in your node’s dashboard.
      </CalloutBox>
      <p v-if="item.description" class="soft plain-text" dir="auto">{{ item.description }}</p>
      <p v-if="!item.media" class="caption">IndeeHub plays its films itself, in your browser.</p>
    </div>
    <FactList :facts />
  </div>
</template>

<style scoped>
.notes:has(*) {
  max-width: 640px;
  margin: 0 4px 16px;
}
</style>
