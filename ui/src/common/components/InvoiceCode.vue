<script setup lang="ts">
import { computed } from "vue";
import type { QrCode } from "../../protocol";
import CopyButton from "./CopyButton.vue";

const { code } = defineProps<{ invoice: string; code: QrCode }>();

const QUIET_ZONE = 4;

const side = computed(() => code.size + 2 * QUIET_ZONE);
const modules = computed(() =>
  code.dark
    .map((dark, at) =>
      dark ? `M${(at % code.size) + QUIET_ZONE} ${Math.floor(at / code.size) + QUIET_ZONE}h1v1h-1z` : "",
    )
    .join(""),
);
</script>

<template>
  <figure class="stack invoice">
    <svg :viewBox="`0 0 ${side} ${side}`" role="img" aria-label="The invoice as a QR code"><path :d="modules" /></svg>
    <figcaption class="row">
      <code class="grow">{{ invoice }}</code>
      <CopyButton :text="invoice" label="Copy the invoice" />
    </figcaption>
  </figure>
</template>

<style scoped>
.invoice {
  flex: none;
  gap: 6px;
  width: 244px;
  margin: 0;
}

/* Dark on light in both themes, as not every camera reads the reverse. */
svg {
  border-radius: var(--radius-control);
  background: #fff;
  fill: #000;
  shape-rendering: crispEdges;
}

code {
  overflow: hidden;
  color: var(--text-soft);
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
