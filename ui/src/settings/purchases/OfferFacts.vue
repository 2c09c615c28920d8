<script setup lang="ts">
import { formatBytes, plural } from "../../common/format";
import type { Offer } from "../../protocol";

defineProps<{ offer: Offer }>();
</script>

<template>
  <div>
    <div class="row facts">
      <h3 class="grow">
        <bdi>{{ offer.file_name }}</bdi>
      </h3>
      <strong class="numeric">{{ plural(offer.price_sats, "sat") }}</strong>
    </div>
    <p class="caption">
      {{ formatBytes(offer.size_bytes) }} · from <bdi>{{ offer.seller }}</bdi> · through {{ offer.node }}
    </p>
  </div>
</template>

<style scoped>
.facts {
  align-items: baseline;
  gap: 16px;
}

h3 {
  overflow-wrap: anywhere;
}

strong {
  flex: none;
  color: var(--accent-text);
}
</style>
