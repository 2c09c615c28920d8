<script setup lang="ts">
import { ChevronDown, ListOrdered, Settings } from "@lucide/vue";
import { computed, ref, useTemplateRef } from "vue";
import { whereabouts } from "../../common/models";
import { type MenuItem, PopupMenu } from "../parts/menu";
import { showSettings } from "../state/actions";
import { focusComposer } from "../state/layout";
import { modelStatus } from "../state/overview";
import { AUTOMATIC, pickedModel, pinFor, pinnedModel } from "../state/pinnedModel";

const open = ref(false);
const button = useTemplateRef("button");

const links = computed(() =>
  (modelStatus.data?.chain ?? []).map((link) => ({
    id: pinFor(link),
    label: link.model.id,
    ...whereabouts(link.provider, link.model.local),
  })),
);
const automatic = { id: AUTOMATIC, label: "Automatic", icon: ListOrdered };
const current = computed(() => links.value.find(({ id }) => id === pinnedModel.value) ?? automatic);
const items = computed((): MenuItem[] => [
  ...[automatic, ...links.value].map((choice) => ({
    ...choice,
    checked: choice === current.value,
    run: () => pick(choice.id),
  })),
  { label: "Manage models", icon: Settings, apart: true, run: () => showSettings("model") },
]);

function pick(id: string) {
  pickedModel.value = id;
  focusComposer();
}
</script>

<template>
  <button
    ref="button"
    class="row caption picker"
    aria-haspopup="menu"
    :title="open ? undefined : 'The model that this chat tries first'"
    :aria-label="`Model: ${current.label}`"
    :aria-expanded="open"
    @click="open = true"
  >
    <component :is="current.icon" /><span class="truncate">{{ current.label }}</span
    ><ChevronDown />
  </button>
  <PopupMenu v-if="open && button" label="Models" :anchor="button" :items :width="300" @close="open = false" />
</template>

<style scoped>
.picker {
  flex: none;
  gap: 5px;
  max-width: 30%;
  padding: 1px 6px 1px 9px;
  border: 1px solid var(--line);
  border-radius: 12px;
  font-size: 12px;
}

.picker:hover {
  background: var(--hover);
  color: var(--text);
}

.picker .lucide {
  width: 12px;
}
</style>
