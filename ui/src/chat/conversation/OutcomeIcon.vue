<script setup lang="ts">
import { Ban, Check, CircleAlert, CircleHelp, Lock, TriangleAlert } from "@lucide/vue";
import type { Component } from "vue";
import type { Outcome, Tone } from "../../protocol";

defineProps<{ outcome: Outcome }>();

const SIGNS: Record<Outcome, { icon: Component; tone: Tone }> = {
  ok: { icon: Check, tone: "good" },
  closed: { icon: Lock, tone: "neutral" },
  invalid: { icon: CircleHelp, tone: "warning" },
  declined: { icon: Ban, tone: "neutral" },
  failed: { icon: CircleAlert, tone: "bad" },
  unverified: { icon: TriangleAlert, tone: "warning" },
};
</script>

<template>
  <component
    :is="SIGNS[outcome].icon"
    class="outcome"
    :data-tone="SIGNS[outcome].tone"
    role="img"
    :aria-label="outcome"
  />
</template>

<style scoped>
.outcome {
  align-self: flex-start;
  height: 1.5em;
  color: var(--tone-text);
}
</style>
