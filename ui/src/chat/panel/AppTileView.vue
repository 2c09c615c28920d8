<script setup lang="ts">
import { ArrowRight, CircleArrowUp } from "@lucide/vue";
import { computed } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import type { Action, AppTile } from "../../protocol";
import { iconOf, toolOf } from "../parts/actions";
import AppGlyph from "../parts/AppGlyph.vue";
import { act } from "../state/actions";
import { panel } from "../state/layout";

const { app, node } = defineProps<{ app: AppTile; node: string }>();

const update = computed(() => app.actions.find((action) => toolOf(action) === "app_update"));
const others = computed(() => app.actions.filter((action) => action !== update.value));

function choose(action: Action) {
  if (toolOf(action) === "app_logs") panel.value = { kind: "log", node, app: app.id, title: `${app.title} log` };
  else void act(action.input, node);
}
</script>

<template>
  <li
    class="panel"
    :data-app="app.id"
    :data-state="app.state"
    :data-item="app.title"
    data-category="apps"
    :data-node="node"
  >
    <div class="row identity">
      <AppGlyph :app :size="40" />
      <div class="grow name">
        <h3 class="two-lines" :title="app.title">{{ app.title }}</h3>
        <StatusBadge :badge="app.status" :title="app.status.text" bare />
      </div>
    </div>
    <p class="caption two-lines about" :title="app.description">{{ app.description }}</p>
    <div class="row actions">
      <IconButton
        v-for="action in others"
        :key="action.label"
        :icon="iconOf(action) ?? ArrowRight"
        :class="{ advised: toolOf(action) === 'app_diagnose' }"
        :label="`${action.label} ${app.title}`"
        @click="choose(action)"
      />
      <button
        v-if="update"
        class="row truncate text-button version update"
        :aria-label="`Update ${app.title} to ${app.update}`"
        :title="`Update to ${app.update}`"
        @click="choose(update)"
      >
        <CircleArrowUp /><span class="truncate">Update</span>
      </button>
      <span v-else-if="app.update" class="row truncate version update" :title="`Version ${app.update} is available`">
        <CircleArrowUp role="img" aria-label="Update available" /><span class="truncate">{{ app.update }}</span>
      </span>
      <span v-else class="truncate caption version" :title="app.version ?? undefined">{{ app.version }}</span>
    </div>
  </li>
</template>

<style scoped>
li {
  display: flex;
  flex-direction: column;
  gap: 8px;
  container-type: inline-size;
  padding: 12px 12px 6px;
}

.identity {
  gap: 10px;
}

.name {
  display: grid;
  font-size: 13.5px;
  line-height: 1.4;
}

.two-lines {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}

.about {
  font-size: 12px;
  line-height: 1.4;
}

.actions {
  gap: 0;
  min-height: 30px;
  margin: auto 0 0 -6px;
}

.actions:not(:has(button)) {
  min-height: 0;
}

.actions > .icon-button {
  width: 27px;
  color: var(--text-soft);
}

.actions :deep(.lucide) {
  width: 15px;
}

.version {
  gap: 3px;
  margin-left: auto;
  padding-left: 4px;
  font-size: 11px;
}

@container (width < 168px) {
  .version.caption,
  .update > span {
    display: none;
  }
}

.actions > .advised,
.update {
  color: var(--accent-text);
}
</style>
