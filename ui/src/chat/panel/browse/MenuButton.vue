<script setup lang="ts">
import { Ellipsis } from "@lucide/vue";
import { type Component, shallowRef } from "vue";
import IconButton from "../../../common/components/IconButton.vue";
import { type MenuItem, PopupMenu } from "../../parts/menu";

/** `items` is called only when the menu opens, since every row of a grid has one. */
defineProps<{ label: string; items: () => MenuItem[]; icon?: Component; text?: string; width?: number }>();
defineOptions({ inheritAttrs: false });

const anchor = shallowRef<Element>();
const open = (event: Event) => (anchor.value = event.currentTarget as Element);
</script>

<template>
  <button
    v-if="text"
    v-bind="$attrs"
    class="button small quiet"
    aria-haspopup="menu"
    :aria-label="`${label}: ${text}`"
    :title="label"
    @click="open"
  >
    <component :is="icon" /><span class="truncate">{{ text }}</span>
  </button>
  <IconButton v-else v-bind="$attrs" :icon="icon ?? Ellipsis" :label aria-haspopup="menu" @click="open" />
  <PopupMenu v-if="anchor" :anchor :label :items="items()" :width @close="anchor = undefined" />
</template>

<style scoped>
.button {
  flex: 0 1 auto;
  min-width: 0;
  max-width: 150px;
  padding: 0 8px;
}
</style>
