<script setup lang="ts">
import {
  Activity,
  Bitcoin,
  Cpu,
  Folder,
  HardDrive,
  LayoutGrid,
  MessageSquare,
  Network,
  NotebookPen,
  ShieldCheck,
  Wallet,
} from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { type Component, computed, watch } from "vue";
import BrandMark from "../../common/components/BrandMark.vue";
import { capitalize } from "../../common/format";
import { whereabouts } from "../../common/models";
import { nodeInSentence } from "../../common/nodes";
import { createQuery } from "../../common/requests";
import { everyday } from "../../common/shell";
import { MODE_ICONS } from "../parts/modeIcons";
import { act, showSettings } from "../state/actions";
import { mode } from "../state/mode";
import { currentNode, modelStatus } from "../state/overview";
import { pinnedModel } from "../state/pinnedModel";
import { suggest } from "./suggestions";

const ICONS: Record<string, Component> = {
  apps_list: LayoutGrid,
  system_status: Activity,
  disk_status: HardDrive,
  system_processes: Cpu,
  health_check: ShieldCheck,
  bitcoin_status: Bitcoin,
  wallet_balance: Wallet,
  network_status: Network,
  files_list: Folder,
  notes_search: NotebookPen,
};

const tools = createQuery(() => everyday({ type: "tools", node: currentNode.value?.name ?? null }));
watch(
  () => currentNode.value && [currentNode.value.name, ...currentNode.value.grants.map(({ access }) => access)].join(),
  (nodeAndGrants) => nodeAndGrants && tools.reload(),
  { immediate: true },
);

// The owner may have just started Ollama, of which nothing tells us.
useEventListener("focus", () => modelStatus.data?.active === null && modelStatus.reload());

const suggestions = computed(() => {
  const own = mode.value.suggestions.map((text) => ({ text, icon: MODE_ICONS[mode.value.mode] }));
  if (own.length) return own;
  return suggest(tools.data ?? [], 4).map(({ name, example }) => ({
    text: capitalize(example),
    icon: ICONS[name] ?? MessageSquare,
  }));
});
const subject = computed(() => currentNode.value && nodeInSentence(currentNode.value));
const link = computed(
  () => modelStatus.data?.chain.find(({ id }) => id === pinnedModel.value) ?? modelStatus.data?.active,
);
</script>

<template>
  <section class="welcome">
    <div v-if="subject" class="middle">
      <BrandMark class="mark" :size="64" />
      <h1>Ask about {{ mode.mode === "help" ? "Skerry" : subject }}</h1>
      <p v-if="mode.mode === 'auto'" class="soft">
        Skerry looks things up for you, and changes nothing until you approve.
      </p>
      <p v-else class="soft">{{ mode.purpose }}.</p>
      <div class="suggestions">
        <button
          v-for="{ text, icon } in suggestions"
          :key="text"
          class="panel row"
          @click="act({ kind: 'text', text })"
        >
          <component :is="icon" />{{ text }}
        </button>
      </div>
      <p class="caption model">
        <template v-if="link">
          Other questions go to {{ link.model.id }}, {{ whereabouts(link.provider, link.model.local).phrase }}.
          <button class="text-button" @click="showSettings('model')">Change</button>
        </template>
        <template v-else-if="modelStatus.data">
          {{
            modelStatus.data.chain.length
              ? "Your model is not answering, but everyday requests still work."
              : "Everyday requests need no model."
          }}
          <button class="text-button" @click="showSettings('model')">
            {{ modelStatus.data.chain.length ? "See why" : "Add one for the rest" }}
          </button>
        </template>
      </p>
    </div>
  </section>
</template>

<style scoped>
.welcome {
  display: flex;
  flex: 1;
  container-type: size;
  padding: 0 24px 16px;
  overflow-y: auto;
}

.middle {
  width: 100%;
  max-width: 580px;
  margin: auto;
  text-align: center;
}

h1 {
  margin: 8px 0 6px;
  font-size: 26px;
}

/* Room is kept for what arrives after the first frame, so that nothing jumps. */
.suggestions {
  display: grid;
  grid-template: repeat(2, minmax(52px, auto)) / 1fr 1fr;
  gap: 10px;
  margin: 28px 0 20px;
  text-align: left;
}

/* Under a banner in a small window, the suggestions need the room. */
@container (height < 360px) {
  .mark {
    display: none;
  }

  .suggestions {
    margin: 14px 0 12px;
  }
}

.model {
  min-height: 19px;
}

.panel {
  gap: 11px;
  padding: 6px 15px;
  font-size: 13.5px;
  line-height: 1.35;
}

.panel:hover {
  border-color: var(--line-strong);
  background: var(--hover);
}

.lucide {
  color: var(--accent-text);
}
</style>
