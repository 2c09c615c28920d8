<script setup lang="ts">
import { Check, Lock } from "@lucide/vue";
import { computed } from "vue";
import { plural } from "../../../common/format";
import type { ContentItem } from "../../../protocol";

/** `over` is for a badge on a picture, which needs a ground of its own. */
const { item } = defineProps<{ item: ContentItem; over?: boolean }>();

const badge = computed(() => {
  const { price, media } = item;
  switch (price.state) {
    case "locked":
      return { icon: Lock, tone: "accent", text: plural(price.sats, "sat") };
    case "selling":
      // With an icon too, a poster would cut the price short.
      return { tone: "busy", text: `Yours · ${plural(price.sats, "sat")}` };
    case "owned":
      return { icon: Check, tone: "good", text: "Owned" };
    default:
      // The owner's private files are not on offer at all.
      return media?.from === "peer" || media?.from === "shared" ? { tone: "neutral", text: "Free" } : undefined;
  }
});
</script>

<template>
  <span
    v-if="badge"
    class="pill price numeric"
    :class="{ over }"
    :data-tone="badge.tone"
    :data-price="item.price.state"
  >
    <component :is="badge.icon" v-if="badge.icon" /><span class="truncate">{{ badge.text }}</span>
  </span>
</template>

<style scoped>
.price {
  flex: none;
  gap: 4px;
  padding-inline: 8px;
  font-size: 11.5px;
  font-weight: 600;
}

.over {
  background: #0c0c0cd1;
  color: color-mix(in srgb, var(--tone) 62%, #fff);
}

.over[data-price="free"] {
  color: #f2f0ed;
}

.lucide {
  width: 11px;
  height: 11px;
  stroke-width: 2.6;
}
</style>
