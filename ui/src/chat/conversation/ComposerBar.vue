<script setup lang="ts">
import { ChevronDown } from "@lucide/vue";
import { computed, defineAsyncComponent, ref, useTemplateRef } from "vue";
import { MODES } from "../../protocol";
import { type MenuItem, PopupMenu } from "../parts/menu";
import { MODE_ICONS } from "../parts/modeIcons";
import { conversation } from "../state/conversation";
import { focusComposer } from "../state/layout";
import { mode, pickedMode } from "../state/mode";

const ContextMeter = defineAsyncComponent(() => import("./ContextMeter.vue"));

const open = ref(false);
const button = useTemplateRef("button");

const items = computed((): MenuItem[] =>
  Object.values(MODES).map((one) => ({
    label: one.title,
    detail: one.purpose,
    icon: MODE_ICONS[one.mode],
    checked: one === mode.value,
    run() {
      pickedMode.value = one.mode;
      focusComposer();
    },
  })),
);
</script>

<template>
  <div class="row bar">
    <button
      ref="button"
      class="button small quiet"
      :class="{ narrowed: mode.mode !== 'auto' }"
      :aria-label="`Mode: ${mode.title}`"
      aria-haspopup="menu"
      :aria-expanded="open"
      :title="mode.purpose"
      @click="open = true"
    >
      <component :is="MODE_ICONS[mode.mode]" />{{ mode.title }}<ChevronDown />
    </button>
    <PopupMenu v-if="open && button" label="Modes" :anchor="button" :items :width="400" @close="open = false" />
    <ContextMeter
      v-if="conversation.chat?.kind === 'native' && conversation.chat.context_tokens"
      :used="conversation.chat.context_tokens"
      :limit="conversation.chat.context_limit"
      :trimmed="conversation.chat.trimmed_before !== null"
    />
  </div>
</template>

<style scoped>
.bar {
  justify-content: space-between;
  padding: 4px 6px 6px;
}

.bar .narrowed {
  color: var(--accent-text);
}
</style>
