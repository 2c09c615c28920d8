<script setup lang="ts">
import { Sunrise, X } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import { everyday } from "../../common/shell";
import type { Away } from "../../protocol";
import ListRow from "../cards/ListRow.vue";
import { formatSince } from "../parts/age";
import { focusComposer } from "../state/layout";
import { attempt } from "../state/toast";

defineProps<{ away: Away }>();

function dismiss() {
  focusComposer();
  void attempt(everyday({ type: "dismiss_away" }));
}
</script>

<template>
  <section class="panel" :aria-label="away.card.title" data-card="away">
    <header class="row">
      <Sunrise />
      <h3>{{ away.card.title }}</h3>
      <span class="grow truncate caption">since {{ formatSince(away.since) }}</span>
      <IconButton :icon="X" label="Dismiss" @click="dismiss" />
    </header>
    <ul v-if="away.card.kind === 'list'" tabindex="0">
      <ListRow v-for="(item, index) in away.card.items" :key="index" :item :node="null" />
      <li v-if="away.card.more" class="caption more">{{ away.card.more }} more not listed</li>
    </ul>
  </section>
</template>

<style scoped>
section {
  container-type: inline-size;
  overflow: hidden;
  font-size: 13.5px;
}

header {
  height: 44px;
  padding: 0 8px 0 16px;

  > .lucide {
    color: var(--accent-text);
  }
}

ul {
  max-height: 27vh;
  padding: 0;
  overflow-y: auto;
  outline-offset: -2px;
  list-style: none;
}

.more {
  padding: 8px 16px;
}
</style>
