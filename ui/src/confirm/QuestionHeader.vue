<script setup lang="ts">
import { Coins, ExternalLink, KeyRound, ShieldAlert } from "@lucide/vue";
import type { Confirmation } from "../protocol";

defineProps<{ question: Confirmation; waiting: number }>();

const STAKES = {
  write: { icon: ShieldAlert, label: "Confirm a change" },
  access: { icon: KeyRound, label: "Confirm wider access" },
  money: { icon: Coins, label: "Confirm a use of your money" },
  link: { icon: ExternalLink, label: "Confirm a link" },
};
</script>

<template>
  <header>
    <p class="row stake">
      <component :is="STAKES[question.stake].icon" />
      <span class="grow">{{ STAKES[question.stake].label }}</span>
      <span v-if="waiting">{{ waiting }} more waiting</span>
    </p>
    <h1 id="title">{{ question.title }}</h1>
  </header>
</template>

<style scoped>
header {
  flex: none;
  max-height: 45%;
  padding: 14px 22px 16px;
  overflow-y: auto;
  background: var(--stake);
  color: var(--on-stake);
}

.stake {
  margin-bottom: 8px;
  font-size: 11.5px;
  font-weight: 650;
  letter-spacing: 0.07em;
  text-transform: uppercase;
}

.lucide {
  stroke-width: 2.2;
}

h1 {
  font-size: 26px;
  font-weight: 700;
}
</style>
