<script setup lang="ts">
import { ChevronRight, Download, Folder, FolderOpen, MessageSquareText } from "@lucide/vue";
import { computed, ref, shallowRef, useTemplateRef, watch } from "vue";
import { refDebounced } from "@vueuse/core";
import BlankState from "../../../common/components/BlankState.vue";
import { formatMoment, plural } from "../../../common/format";
import { NODE_ICONS } from "../../../common/nodes";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Item } from "../../../protocol";
import { formatWhen } from "../../parts/age";
import { saveMedia } from "../../player/api";
import { act } from "../../state/actions";
import { nodes } from "../../state/overview";
import { onUpdate } from "../../state/updates";
import BrowseBar from "../browse/BrowseBar.vue";
import { ROW } from "../browse/cells";
import DetailHero from "../browse/DetailHero.vue";
import DetailPage from "../browse/DetailPage.vue";
import FactList from "../browse/FactList.vue";
import FileGlyph from "../browse/FileGlyph.vue";
import MediaRow from "../browse/MediaRow.vue";
import { listingOf } from "../browse/pages";
import PanelHeader from "../PanelHeader.vue";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { dotted } from "../browse/words";
import PanelProblem from "../PanelProblem.vue";

const { firstNode } = defineProps<{ firstNode: string | undefined }>();

const node = ref(firstNode ?? nodes.value[0]?.name ?? "");
const folder = ref("");
const typed = ref("");
// Each search walks the node's folders.
const query = refDebounced(
  computed(() => typed.value.trim()),
  350,
);
const file = shallowRef<{ item: Item; path: string }>();
const cells = useTemplateRef("cells");

const listing = createQuery(async () => {
  const [tool, args] = query.value
    ? ["files_search", { query: query.value }]
    : ["files_list", { folder: folder.value }];
  const card = await everyday({ type: "peek", call: { tool, args: { ...args, node: node.value } } });
  return card.kind === "list" ? card : { items: [] as Item[], more: 0 };
});

const crumbs = computed(() => {
  const names = folder.value.split("/").filter(Boolean);
  return [node.value, ...names].map((name, depth) => ({ name, path: names.slice(0, depth).join("/") }));
});
const sources = computed(() =>
  nodes.value.map(({ name, kind }) => ({
    label: name,
    icon: NODE_ICONS[kind],
    checked: name === node.value,
    run: () => ([node.value, folder.value] = [name, ""]),
  })),
);
const summary = computed(() => {
  const { items = [], more = 0 } = listing.data ?? {};
  return more
    ? `The first ${items.length} of ${plural(items.length + more, "item")}`
    : items.length
      ? plural(items.length, "item")
      : undefined;
});

/** A row's one action names its path. A row that has none cannot be opened. */
function open(item: Item) {
  const input = item.actions[0]?.input;
  const args = (input?.kind === "call" ? input.call.args : {}) as { folder?: string; path?: string };
  if (args.path) file.value = { item, path: args.path };
  else if (args.folder) [folder.value, typed.value] = [args.folder, ""];
}

watch(
  [node, folder, query],
  () => {
    cells.value?.rewind();
    listing.data = listing.problem = undefined;
    void listing.reload();
  },
  { immediate: true },
);
watch(
  () => listing.problem,
  () => (file.value = undefined),
);
onUpdate(({ type }) => type === "refresh" && void listing.reload());
</script>

<template>
  <PanelHeader title="Files" :detail="summary" />
  <slot />
  <BrowseBar v-model:text="typed" label="Search by name" :sources />
  <nav v-if="!query" class="row wrap inset caption" aria-label="Path">
    <template v-for="({ name, path }, depth) in crumbs" :key="path">
      <ChevronRight v-if="depth" />
      <button class="truncate" :aria-current="path === folder || undefined" @click="folder = path">
        <bdi>{{ name }}</bdi>
      </button>
    </template>
  </nav>
  <BlankState
    v-if="listing.problem?.code === 'invalid' || listing.data?.items.length === 0"
    :icon="FolderOpen"
    title="Nothing to list"
    :text="listing.problem?.message ?? 'This folder is empty.'"
  />
  <PanelProblem
    v-else-if="listing.problem"
    title="The folder did not load"
    category="files"
    :node
    :problem="listing.problem"
    @retry="listing.reload"
  />
  <VirtualGrid
    v-else
    ref="cells"
    v-slot="{ item, tabindex }"
    :listing="listingOf(listing.data?.items)"
    :shape="ROW"
    label="In the folder"
  >
    <MediaRow
      data-category="files"
      :data-node="node"
      :title="item.title"
      :tabindex
      :figure="item.value ?? undefined"
      :faded="!item.actions.length"
      @open="open(item)"
    >
      <template #art>
        <span v-if="item.icon === 'folder'" class="emblem" data-tone="accent"><Folder /></span>
        <FileGlyph v-else :name="item.title" />
      </template>
      <span class="truncate">{{ dotted(item.detail, item.at !== null && formatWhen(item.at)) }}</span>
    </MediaRow>
  </VirtualGrid>
  <DetailPage v-if="file" :label="file.item.title" from="Folders" @back="file = undefined">
    <div class="scrolling">
      <DetailHero kicker="File" :title="file.item.title" :line="dotted(file.item.value)">
        <template #art><FileGlyph :name="file.item.title" /></template>
        <button class="button primary" @click="saveMedia({ from: 'file', node, path: file.path })">
          <Download />Save
        </button>
        <button v-for="{ label, input } in file.item.actions" :key="label" class="button" @click="act(input, node)">
          <MessageSquareText />{{ label }} in the chat
        </button>
      </DetailHero>
      <FactList
        :facts="{ Where: node, Path: file.path, Changed: file.item.at !== null && formatMoment(file.item.at) }"
      />
    </div>
  </DetailPage>
</template>

<style scoped>
nav {
  gap: 4px;
  padding-left: 2px;
}

nav .lucide {
  width: 12px;
}

nav button:hover,
[aria-current] {
  color: var(--text);
}

.emblem {
  width: 100%;
  height: 100%;
  border-radius: inherit;
}

.emblem .lucide {
  fill: currentColor;
}
</style>
