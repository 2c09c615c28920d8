<script setup lang="ts">
import type { Tone } from "../../protocol";
import SegmentedChoice from "../parts/SegmentedChoice.vue";

defineProps<{ automatic: boolean }>();
defineEmits<{ change: [automatic: boolean] }>();

const OPTIONS: { value: "ask" | "automatic"; label: string; tone?: Tone }[] = [
  { value: "ask", label: "Ask me" },
  { value: "automatic", label: "Automatic", tone: "warning" },
];
</script>

<template>
  <ul class="panel list subheading">
    <li class="row">
      <div class="grow">
        <h2>Falling back to the cloud</h2>
        <p class="caption">
          When a model fails and the next is not local, the chat
          {{ automatic ? "moves to it without asking" : "waits for your yes" }}. It gets no category that is only Local.
        </p>
      </div>
      <SegmentedChoice
        label="Falling back to the cloud"
        :options="OPTIONS"
        :chosen="automatic ? 'automatic' : 'ask'"
        @choose="$emit('change', $event === 'automatic')"
      />
    </li>
  </ul>
</template>
