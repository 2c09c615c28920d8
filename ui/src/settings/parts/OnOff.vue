<script setup lang="ts">
import type { Tone } from "../../protocol";
import SegmentedChoice from "./SegmentedChoice.vue";

defineProps<{ label: string; on: boolean }>();
defineEmits<{ change: [on: boolean] }>();

const POSITIONS: { value: "off" | "on"; label: string; tone?: Tone }[] = [
  { value: "off", label: "Off" },
  { value: "on", label: "On", tone: "good" },
];
</script>

<template>
  <SegmentedChoice :label :options="POSITIONS" :chosen="on ? 'on' : 'off'" @choose="$emit('change', $event === 'on')" />
</template>
