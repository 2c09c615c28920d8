<script setup lang="ts">
import { ChevronRight, Lock, MessageSquare, Stethoscope } from "@lucide/vue";
import { useThrottleFn } from "@vueuse/core";
import { computed, watch } from "vue";
import CoreText from "../../../common/components/CoreText.vue";
import IconButton from "../../../common/components/IconButton.vue";
import LoadingRows from "../../../common/components/LoadingRows.vue";
import StatusBadge from "../../../common/components/StatusBadge.vue";
import { formatWholePercent, plural } from "../../../common/format";
import { LINK_BADGES, NODE_ICONS } from "../../../common/nodes";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Category, NodeInfo } from "../../../protocol";
import HelpPoint from "../../../skills/HelpPoint.vue";
import LastKnown from "../../parts/LastKnown.vue";
import LevelBar from "../../../common/components/LevelBar.vue";
import { act, openCategory, showSettings, switchNode } from "../../state/actions";
import { showApps } from "../../state/layout";
import { onUpdate } from "../../state/updates";
import { lastKnownAt, linkSeen, summarizeApps } from "./glance";

/** The tile reads again whenever `round` changes. */
const { node, round } = defineProps<{ node: NodeInfo; round: number }>();

const MOST_UNWELL_NAMED = 3;

const closed = computed(() =>
  node.grants.filter(({ category, access }) => access === "closed" && ["system", "apps"].includes(category)),
);
const isClosed = (wanted: Category) => closed.value.some(({ category }) => category === wanted);

function follow(tool: string, category: Category) {
  const query = createQuery(async () =>
    isClosed(category) ? undefined : everyday({ type: "peek", call: { tool, args: { node: node.name } } }),
  );
  watch([() => isClosed(category), () => node.link], query.reload, { immediate: true });
  // Asking a slow node again would only put off its first answer.
  watch(
    () => round,
    () => query.loading || query.reload(),
  );
  return query;
}

const system = follow("system_status", "system");
const apps = follow("apps_list", "apps");
const reloadApps = useThrottleFn(apps.reload, 500, true);
onUpdate((update) => update.type === "apps" && update.node === node.name && reloadApps());

const link = computed(() => linkSeen(node.link, [system, apps]));
const asOf = computed(() => lastKnownAt([system, apps]));
const problem = computed(() => system.problem ?? apps.problem);
const gauges = computed(() =>
  !isClosed("system") && system.data?.kind === "figures" ? system.data.gauges : undefined,
);
const summary = computed(() =>
  !isClosed("apps") && apps.data?.kind === "apps" ? summarizeApps(apps.data.apps) : undefined,
);
const waiting = computed(() => [system, apps].some((read) => read.loading && !read.data && !read.problem));
const needsOwner = computed(() => ["signed_out", "certificate_changed", "moved"].includes(link.value));
const unwell = computed(() => (asOf.value ? [] : (summary.value?.unwell.slice(0, MOST_UNWELL_NAMED) ?? [])));

function diagnose(app: string) {
  void act({ kind: "call", call: { tool: "app_diagnose", args: { app, node: node.name } } }, node.name);
}
</script>

<template>
  <li class="panel" :data-node="node.name" :data-link="link" :aria-busy="waiting">
    <header class="row">
      <span class="emblem" :data-tone="node.current ? 'accent' : 'neutral'"
        ><component :is="NODE_ICONS[node.kind]"
      /></span>
      <div class="grow name">
        <h3 class="truncate">{{ node.name }}</h3>
        <StatusBadge :badge="LINK_BADGES[link]" bare />
      </div>
      <button v-if="needsOwner" class="button small" @click="showSettings('nodes')">Review</button>
      <HelpPoint
        v-if="node.kind === 'archipelago'"
        :label="`Change settings of ${node.name}`"
        skill="node-settings"
        view="The list of nodes"
        :node="node.name"
      />
      <IconButton :icon="MessageSquare" :label="`New chat about ${node.name}`" @click="switchNode(node.name)" />
    </header>
    <LastKnown v-if="asOf" :at="asOf" />
    <div class="stack body">
      <div v-if="gauges" class="gauges">
        <div
          v-for="gauge in gauges"
          :key="gauge.label"
          :data-tone="asOf ? 'neutral' : gauge.tone"
          :title="gauge.detail"
        >
          <p class="row caption">
            <span class="grow truncate">{{ gauge.label }}</span>
            <strong class="numeric">{{ gauge.percent === null ? "?" : formatWholePercent(gauge.percent) }}</strong>
          </p>
          <LevelBar v-if="gauge.percent !== null" :percent="gauge.percent" :label="gauge.label" />
        </div>
      </div>
      <button v-if="summary" class="row soft apps" @click="showApps(node.name)">
        <span class="grow">{{ summary.text }}</span>
        <span v-if="summary.updates" class="caption">{{ plural(summary.updates, "update") }}</span>
        <ChevronRight />
      </button>
      <div v-for="app in unwell" :key="app.id" class="row">
        <span class="truncate">{{ app.title }}</span>
        <StatusBadge class="grow" :badge="app.status" bare />
        <button class="button small" :aria-label="`Diagnose ${app.title}`" @click="diagnose(app.id)">
          <Stethoscope />Diagnose
        </button>
      </div>
      <p v-if="problem" class="caption"><CoreText :text="problem.message" /></p>
      <LoadingRows v-else-if="waiting" :count="gauges || summary ? 1 : 2" :height="22" />
      <div v-if="closed.length" class="row wrap">
        <button
          v-for="grant in closed"
          :key="grant.category"
          class="button small"
          :title="grant.shares"
          @click="openCategory(node.name, grant.category, 'local')"
        >
          <Lock />Open {{ grant.title }}
        </button>
      </div>
    </div>
  </li>
</template>

<style scoped>
li {
  font-size: 13px;
}

header {
  gap: 10px;
  padding: 12px 10px 10px 14px;
}

.name {
  display: grid;
  font-size: 13.5px;
  line-height: 1.4;
}

.body {
  gap: 10px;
  padding: 2px 14px 12px;
}

.last-known {
  margin-bottom: 8px;
}

.gauges {
  display: grid;
  grid-template-columns: repeat(3, minmax(0, 1fr));
  gap: 14px;
}

.gauges p {
  gap: 2px;
  margin-bottom: 4px;
  font-size: 12px;
}

strong,
.apps:hover {
  color: var(--text);
}

.apps {
  border-radius: 4px;
}
</style>
