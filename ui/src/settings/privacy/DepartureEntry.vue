<script setup lang="ts">
import { ChevronDown, ChevronRight } from "@lucide/vue";
import { ref } from "vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatBytes, formatMoment } from "../../common/format";
import type { Departure } from "../../protocol";
import SentBody from "./SentBody.vue";

defineProps<{ departure: Departure }>();

const open = ref(false);
const pathOf = (url: string) => url.replace(/^\w+:\/\/[^/]*/, "") || "/";
</script>

<template>
  <li class="stack">
    <button class="row" :aria-expanded="open" @click="open = !open">
      <component :is="open ? ChevronDown : ChevronRight" class="soft" />
      <span class="grow">
        <strong class="truncate">{{ departure.to }}</strong>
        <span class="caption" :class="{ truncate: !departure.blocked }">
          {{ formatMoment(departure.at) }} · {{ departure.blocked ?? pathOf(departure.url) }}
        </span>
      </span>
      <StatusBadge v-if="departure.blocked" :badge="{ text: 'Blocked', tone: 'bad' }" />
      <span v-else class="caption numeric">{{ departure.bytes ? formatBytes(departure.bytes) : "Address only" }}</span>
    </button>
    <template v-if="open">
      <code class="soft">{{ departure.method }} {{ departure.url }}</code>
      <p v-if="departure.blocked" class="caption">Nothing was sent, and the request itself was not kept.</p>
      <SentBody v-else-if="departure.bytes" :id="departure.id" />
    </template>
  </li>
</template>

<style scoped>
button {
  gap: 10px;
}
</style>
