<script setup lang="ts">
import { EyeOff, RotateCw } from "@lucide/vue";
import { useTemplateRef } from "vue";
import QuestionPrompt from "../../common/components/QuestionPrompt.vue";
import type { Message, Outcome } from "../../protocol";
import CardView from "../cards/CardView.vue";
import { withheldSentence } from "../parts/withheld";
import { act, showSettings } from "../state/actions";
import ErrorMessage from "./ErrorMessage.vue";
import ReplyMessage from "./ReplyMessage.vue";
import ToolStep from "./ToolStep.vue";
import { useParking } from "./useParking";

defineProps<{ message: Message; echo: boolean; outcome: Outcome | null; inLastTurn: boolean; last: boolean }>();

const parkedHeight = useParking(useTemplateRef("row"));
</script>

<template>
  <article
    ref="row"
    :data-role="message.role"
    :data-message="message.id"
    :hidden="echo && (message.role === 'withheld' || (message.role === 'tool' && !message.card))"
  >
    <div v-if="parkedHeight" :style="{ height: `${parkedHeight}px` }" />
    <p v-else-if="message.role === 'user'" class="row request">
      <RotateCw v-if="message.again" class="soft" role="img" aria-label="Again" />
      <span class="plain-text" dir="auto">{{ message.text }}</span>
    </p>
    <template v-else-if="message.role === 'tool'">
      <CardView v-if="message.card" :card="message.card" :in-last-turn />
      <ToolStep v-else-if="!echo" :step="message" />
    </template>
    <ReplyMessage v-else-if="message.role === 'reply'" :reply="message" :echo :outcome :last />
    <QuestionPrompt v-else-if="message.role === 'question'" :question="message.question" :open="last" @answer="act" />
    <ErrorMessage v-else-if="message.role === 'error'" :problem="message.problem" :retryable="last" />
    <p v-else class="row caption withheld">
      <EyeOff />
      <span class="grow">{{ withheldSentence(message.categories) }}</span>
      <button class="text-button" @click="showSettings('access')">Review access</button>
    </p>
  </article>
</template>

<style scoped>
.request {
  width: fit-content;
  max-width: 82%;
  margin: 12px 0 6px auto;
  padding: 8px 15px;
  border-radius: 18px 18px 6px;
  background: var(--selected);
}

.withheld {
  padding: 10px 14px;
  border: 1px dashed var(--line-strong);
  border-radius: 14px;
}
</style>
