<script setup lang="ts">
import { LayoutGrid } from "@lucide/vue";
import { computed } from "vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import type { Tone } from "../../protocol";
import AppGlyph from "../parts/AppGlyph.vue";
import { act } from "../state/actions";
import { showApps } from "../state/layout";
import CardHeader from "./CardHeader.vue";
import type { CardOf } from "./kinds";

const { card } = defineProps<{ card: CardOf<"apps"> }>();

const MOST_SHOWN = 6;
const URGENCY: Tone[] = ["bad", "warning", "busy", "neutral", "good"];

const shown = computed(() =>
  card.apps.toSorted((a, b) => URGENCY.indexOf(a.status.tone) - URGENCY.indexOf(b.status.tone)).slice(0, MOST_SHOWN),
);
</script>

<template>
  <CardHeader :card>
    <button v-if="card.apps.length" class="button small quiet all" @click="showApps(card.node ?? undefined)">
      <LayoutGrid />{{ card.apps.length > MOST_SHOWN ? `Show all ${card.apps.length}` : "Show in panel" }}
    </button>
  </CardHeader>
  <div class="apps">
    <p v-if="!card.apps.length" class="caption none">No apps to show.</p>
    <button
      v-for="app in shown"
      :key="app.id"
      class="nav-item"
      :data-item="app.title"
      @click="act({ kind: 'call', call: { tool: 'app_status', args: { app: app.id } } }, card.node)"
    >
      <AppGlyph :app :size="34" />
      <span class="grow words">
        <span class="truncate">{{ app.title }}</span>
        <StatusBadge :badge="app.status" bare />
      </span>
    </button>
  </div>
</template>

<style scoped>
.all {
  margin-right: -6px;
}

.apps {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(max(150px, 30%), 1fr));
  padding: 0 8px 10px;
}

.none {
  padding: 0 8px 4px;
}

.nav-item {
  padding: 7px 8px;
  color: var(--text);
}

.words {
  display: grid;
  font-weight: 500;
  line-height: 1.35;
}
</style>
