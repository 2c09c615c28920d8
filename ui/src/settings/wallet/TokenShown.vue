<script setup lang="ts">
import CopyButton from "../../common/components/CopyButton.vue";
import { formatSats } from "../../common/sats";
import type { Withdrawal } from "../../protocol";

defineProps<{ withdrawal: Withdrawal }>();
</script>

<template>
  <p class="row token" aria-label="Token">
    <code class="grow truncate">{{ withdrawal.token }}</code>
    <CopyButton :text="withdrawal.token" label="Copy the token" />
  </p>
  <p class="caption">Whoever redeems this first gets its {{ formatSats(withdrawal.sats) }}. The ledger keeps a copy.</p>
</template>

<style scoped>
.token {
  padding: 6px 6px 6px 12px;
  border-radius: var(--radius-control);
  background: var(--sunken);
}
</style>
