<script setup lang="ts">
import { formatSats } from "../../common/sats";
import type { Withdrawal } from "../../protocol";
import SecretText from "../parts/SecretText.vue";

defineProps<{ withdrawal: Withdrawal }>();
</script>

<template>
  <SecretText :text="withdrawal.token" role="group" aria-label="Token" />
  <p class="caption">Whoever redeems this first gets its {{ formatSats(withdrawal.sats) }}. The ledger keeps a copy.</p>
</template>
