<script setup lang="ts">
import { Check } from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { useTemplateRef } from "vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import type { MenuItem } from "./menu";
import ModalLayer from "./ModalLayer.vue";

const {
  anchor,
  items,
  width = 210,
} = defineProps<{ anchor: Element; label: string; items: MenuItem[]; width?: number }>();

const MARGIN = 8;
const { left, top, bottom } = anchor.getBoundingClientRect();
const below = bottom < innerHeight * 0.6;
const position = {
  width: `${width}px`,
  left: `${Math.min(left, innerWidth - width - MARGIN)}px`,
  top: below ? `${bottom + 4}px` : "auto",
  bottom: below ? "auto" : `${innerHeight - top + 4}px`,
  maxHeight: `${(below ? innerHeight - bottom : top) - 2 * MARGIN}px`,
};

const layer = useTemplateRef("layer");
const menu = useTemplateRef("menu");

function moveFocus(event: KeyboardEvent) {
  const buttons = [...(menu.value?.querySelectorAll("button") ?? [])];
  const at = buttons.findIndex((button) => button === document.activeElement);
  const next = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons.at(next)?.focus();
}

function choose(item: MenuItem) {
  layer.value?.close();
  item.run();
}

// It was placed once, and would be left adrift of its anchor.
useEventListener("resize", () => layer.value?.close());
</script>

<template>
  <ModalLayer ref="layer" class="layer" :style="position" @keydown.stop="moveFocus">
    <div ref="menu" role="menu" :aria-label="label">
      <template v-for="(item, index) in items" :key="index">
        <hr v-if="item.apart" />
        <button
          class="nav-item"
          :role="item.checked === undefined ? 'menuitem' : 'menuitemradio'"
          :aria-checked="item.checked"
          :autofocus="item.checked"
          @pointermove="($event.currentTarget as HTMLElement).focus()"
          @click="choose(item)"
        >
          <component :is="item.icon" />
          <span class="truncate name" :class="{ described: item.detail }"
            >{{ item.label }}<small v-if="item.detail" class="truncate caption">{{ item.detail }}</small></span
          >
          <Check v-if="item.checked" class="tick" />
          <StatusBadge v-if="item.badge" class="state" :badge="item.badge" bare />
        </button>
      </template>
    </div>
  </ModalLayer>
</template>

<style scoped>
.layer {
  right: auto;
}

.layer::backdrop {
  background: none;
}

[role="menu"] {
  padding: 5px;
}

hr {
  margin: 5px;
  border: 0;
  border-top: 1px solid var(--line);
}

/* The pointer moves the focus, so there is only ever one highlight. */
.nav-item:focus {
  outline: none;
  background: var(--selected);
}

.nav-item:not(:focus) {
  background: none;
}

.name {
  color: var(--text);
}

.described {
  flex: 1;
  padding-block: 6px;
  line-height: 1.35;
}

small {
  display: block;
  font-size: 12px;
}

.tick {
  color: var(--accent-text);
}

.state {
  flex: none;
  margin-left: auto;
}
</style>
