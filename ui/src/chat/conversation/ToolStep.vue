<script setup lang="ts">
import CoreText from "../../common/components/CoreText.vue";
import type { Message } from "../../protocol";
import OutcomeIcon from "./OutcomeIcon.vue";

defineProps<{ step: Extract<Message, { role: "tool" }> }>();
</script>

<template>
  <p class="row soft step">
    <OutcomeIcon v-if="step.outcome" :outcome="step.outcome" />
    <span class="grow"
      ><code class="tool">{{ step.call.tool }}</code> <CoreText :text="step.sentence"
    /></span>
  </p>
</template>

<style scoped>
.step {
  font-size: 13px;
}

.tool {
  margin-right: 4px;
  padding: 2px 6px;
  border-radius: 6px;
  background: var(--hover);
  font-size: 11.5px;
}
</style>
