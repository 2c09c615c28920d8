<script setup lang="ts">
import { WalletMinimal } from "@lucide/vue";
import { computed, ref } from "vue";
import { formatSats } from "../../common/sats";
import type { LedgerEntry, WalletSummary } from "../../protocol";
import { vReveal } from "../parts/reveal";
import AddFunds from "./AddFunds.vue";
import MintForm from "./MintForm.vue";
import SeedBackup from "./SeedBackup.vue";
import TakeOut from "./TakeOut.vue";

const { summary } = defineProps<{ summary: WalletSummary; entries: LedgerEntry[] }>();
const emit = defineEmits<{ changed: [] }>();

const DRAWERS = { add: "Add funds", out: "Take out", seed: "Back up", mint: "Mint" };

const chosen = ref<keyof typeof DRAWERS>();
const drawer = computed(() => (summary.mint ? chosen.value : "mint"));

function mintChosen() {
  chosen.value = undefined;
  emit("changed");
}
</script>

<template>
  <section class="panel" aria-label="Funds">
    <div class="row wrap padded head">
      <span class="emblem" :data-tone="summary.balance_sats ? 'accent' : 'neutral'"><WalletMinimal /></span>
      <div class="grow">
        <strong class="numeric balance">{{ summary.mint ? formatSats(summary.balance_sats) : "Choose a mint" }}</strong>
        <p class="caption truncate">{{ summary.mint ?? "It turns Lightning into the ecash that providers take." }}</p>
      </div>
      <div v-if="summary.mint" class="row drawers">
        <button
          v-for="(label, name) in DRAWERS"
          :key="name"
          class="button small"
          :class="{ quiet: drawer ? drawer !== name : name !== 'add', primary: !drawer && name === 'add' }"
          :aria-expanded="drawer === name"
          @click="chosen = drawer === name ? undefined : name"
        >
          {{ label }}
        </button>
      </div>
    </div>
    <div v-if="drawer" :key="drawer" v-reveal="!!chosen" class="stack drawer">
      <AddFunds v-if="drawer === 'add'" :entries @changed="emit('changed')" />
      <TakeOut v-else-if="drawer === 'out'" @changed="emit('changed')" />
      <SeedBackup v-else-if="drawer === 'seed'" />
      <MintForm v-else :mint="summary.mint" @chosen="mintChosen" />
    </div>
  </section>
</template>

<style scoped>
.head > .grow {
  flex-basis: 120px;
}

.balance {
  font-size: 18px;
}

.drawers {
  gap: 2px;
}

.drawer {
  padding: 14px 16px;
  border-top: 1px solid var(--line);
}
</style>
