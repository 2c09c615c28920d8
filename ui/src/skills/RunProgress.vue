<script setup lang="ts">
import { CornerDownRight, LoaderCircle } from "@lucide/vue";
import CalloutBox from "../common/components/CalloutBox.vue";
import CoreText from "../common/components/CoreText.vue";
import QuestionPrompt from "../common/components/QuestionPrompt.vue";
import type { Input, SkillRunView } from "../protocol";

defineProps<{ view: SkillRunView }>();
defineEmits<{ answer: [input: Input] }>();
</script>

<template>
  <p v-if="view.request" class="plain-text request" dir="auto">{{ view.request }}</p>
  <p v-for="(step, index) in view.steps" :key="index" class="row caption" :title="step">
    <CornerDownRight /><span class="truncate">{{ step }}</span>
  </p>
  <template v-if="view.run.progress.state === 'working'">
    <p v-if="view.run.progress.draft" class="plain-text" dir="auto">{{ view.run.progress.draft }}</p>
    <p class="row soft" role="status"><LoaderCircle class="spin" />{{ view.run.progress.status || "Working" }}</p>
  </template>
  <QuestionPrompt
    v-else-if="view.run.progress.state === 'asking'"
    :question="view.run.progress.question"
    open
    @answer="$emit('answer', $event)"
  />
  <CalloutBox v-else-if="view.run.progress.state === 'ready' && view.run.progress.notice" tone="warning">
    <CoreText :text="view.run.progress.notice" />
  </CalloutBox>
</template>

<style scoped>
.request {
  flex: none;
  align-self: end;
  max-width: 85%;
  max-height: 108px;
  padding: 8px 14px;
  overflow-y: auto;
  border-radius: 16px;
  background: var(--selected);
}
</style>
