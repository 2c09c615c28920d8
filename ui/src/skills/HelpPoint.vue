<script setup lang="ts">
// The one line by which a view gets help. Hand it no secret: `fields` go to a model.

import { Sparkles } from "@lucide/vue";
import { onUnmounted } from "vue";
import IconButton from "../common/components/IconButton.vue";
import type { Category, ChatId } from "../protocol";
import { type FieldValues, openDialog, type Point, points } from "./dialog";

const props = defineProps<{
  label: string;
  /** Without one, it takes free-form questions. */
  skill?: string;
  /** In words. With `node` and `note`, it tells this point's runs from any other's. */
  view: string;
  node?: string | null;
  /** Needed wherever `view` or `fields` hold a node's data, so that only a model which may see it does. */
  category?: Category;
  chat?: ChatId | null;
  note?: number;
  fields?: FieldValues;
  /** Shows the label beside the icon. */
  worded?: boolean;
}>();
const emit = defineEmits<{ fill: [values: Record<string, unknown>] }>();

function point(): Point {
  const { skill = null, view, node = null, category = null, chat = null, note = null, fields = {} } = props;
  return { skill, origin: { view, node, category, chat, note }, fields, fill: (values) => emit("fill", values) };
}

const open = () => openDialog({ point: point() });
points.add(point);
onUnmounted(() => points.delete(point));
</script>

<template>
  <button v-if="worded" type="button" class="button small" aria-haspopup="dialog" @click="open">
    <Sparkles />{{ label }}
  </button>
  <IconButton v-else :icon="Sparkles" :label aria-haspopup="dialog" @click="open" />
</template>

<style scoped>
button :deep(.lucide) {
  color: var(--accent-text);
}
</style>
