<script setup lang="ts">
import CoreText from "../../common/components/CoreText.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatMoment } from "../../common/format";
import type { Item } from "../../protocol";
import { formatWhen } from "../parts/age";
import LevelBar from "../../common/components/LevelBar.vue";
import { act, openLink } from "../state/actions";
import { ITEM_ICONS, ITEM_TONES } from "./itemIcons";

defineProps<{ item: Item; node: string | null }>();
</script>

<template>
  <li :data-item="item.title">
    <span v-if="item.icon" class="emblem" :data-tone="ITEM_TONES[item.icon] ?? 'neutral'">
      <component :is="ITEM_ICONS[item.icon]" />
    </span>
    <div class="words">
      <div class="row wrap heading">
        <button v-if="item.link" class="text-button" role="link" @click="openLink(item.link)">
          <bdi>{{ item.title }}</bdi>
        </button>
        <bdi v-else class="title">{{ item.title }}</bdi>
        <StatusBadge v-if="item.badge" :badge="item.badge" />
      </div>
      <p v-if="item.link" class="truncate caption" dir="ltr" :title="item.link">{{ item.link }}</p>
      <p v-if="item.detail" class="soft plain-text detail" dir="auto">
        <!-- With no node, the rows are the core's own sentences, one for each node. -->
        <CoreText v-if="!node" :text="item.detail" />
        <template v-else>{{ item.detail }}</template>
      </p>
      <LevelBar v-if="item.percent !== null" class="bar" :percent="item.percent" :label="item.title" />
    </div>
    <div v-if="item.value || item.at !== null" class="figures numeric">
      <p v-if="item.value" class="title">{{ item.value }}</p>
      <time v-if="item.at !== null" class="caption" :title="formatMoment(item.at)">{{ formatWhen(item.at) }}</time>
    </div>
    <div v-if="item.actions.length" class="row wrap buttons">
      <button
        v-for="(action, index) in item.actions"
        :key="index"
        class="button small"
        :aria-label="`${action.label}: ${item.title}`"
        @click="act(action.input, node)"
      >
        {{ action.label }}
      </button>
    </div>
  </li>
</template>

<style scoped>
li {
  display: flex;
  align-items: center;
  gap: 6px 12px;
  padding: 9px 16px;
  border-top: 1px solid var(--line);
  line-height: 1.4;
}

.emblem {
  align-self: flex-start;
  width: 30px;
  height: 30px;
  margin-block: 2px;
  border-radius: 9px;
}

.emblem .lucide {
  width: 15px;
}

.words {
  flex: 1;
  min-width: 0;
}

.heading {
  row-gap: 2px;
}

.title {
  font-weight: 500;
}

.detail {
  margin-top: 1px;
  font-size: 12.5px;
}

.bar {
  margin: 6px 0 3px;
}

.figures,
.buttons {
  flex: none;
  justify-content: flex-end;
  max-width: 38%;
  text-align: right;
}

/* Bars compare only if they are equally long. */
.words:has(.bar) + .figures {
  min-width: 108px;
}

/* Where a row is only a name and a state, the states make a column. */
.words:last-child > .heading:only-child {
  justify-content: space-between;
}

@container (width < 460px) {
  .emblem {
    display: none;
  }
}
</style>
