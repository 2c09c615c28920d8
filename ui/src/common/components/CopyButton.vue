<script setup lang="ts">
import { Check, Copy, X } from "@lucide/vue";
import { refAutoReset } from "@vueuse/core";
import IconButton from "./IconButton.vue";

const { text, label = "Copy" } = defineProps<{ text: string; label?: string }>();

const COPIED = { icon: Check, label: "Copied" };
const REFUSED = { icon: X, label: "Could not copy" };
const result = refAutoReset<typeof COPIED | null>(null, 1500);

async function copy() {
  result.value = await navigator.clipboard.writeText(text).then(
    () => COPIED,
    () => REFUSED,
  );
}
</script>

<template>
  <IconButton :icon="result?.icon ?? Copy" :label="result?.label ?? label" @click="copy" />
</template>
