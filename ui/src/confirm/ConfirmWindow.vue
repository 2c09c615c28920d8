<script setup lang="ts">
import { ShieldCheck } from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { ref, shallowRef } from "vue";
import BlankState from "../common/components/BlankState.vue";
import FailedState from "../common/components/FailedState.vue";
import ProblemNote from "../common/components/ProblemNote.vue";
import { createTask } from "../common/requests";
import { confirm } from "../common/shell";
import type { ConfirmationId, ConfirmView } from "../protocol";
import AnswerBar from "./AnswerBar.vue";
import QuestionFacts from "./QuestionFacts.vue";
import QuestionHeader from "./QuestionHeader.vue";

const view = shallowRef<ConfirmView>();
const allSeen = ref(false);
const watching = createTask();
const answering = createTask();

function watchQueue() {
  void watching.run(async () => {
    for (let seen: number | null = null; ; seen = view.value.revision) {
      const before = view.value?.question?.id;
      view.value = await confirm({ type: "watch", seen });
      const id = view.value.question?.id;
      if (id !== before) allSeen.value = false;
      if (id && (id !== before || seen === null)) reportOncePainted(id);
    }
  });
}

function reportOncePainted(id: ConfirmationId) {
  answering.problem = undefined;
  // The second frame begins only after the first, which holds the question, has been painted.
  requestAnimationFrame(() =>
    requestAnimationFrame(() => {
      // This fails only if the question has gone, and then the next view replaces it.
      confirm({ type: "shown", id }).catch(() => undefined);
    }),
  );
}

function answer(id: ConfirmationId, approve: boolean) {
  void answering.run(() => confirm({ type: "answer", id, approve }));
}

useEventListener("keydown", (event) => {
  // A key still held from the chat, or from the last question, answers nothing.
  if (event.repeat && (event.key === "Enter" || event.key === " ")) event.preventDefault();
  if (!event.repeat && event.key === "Escape" && view.value?.question) answer(view.value.question.id, false);
});

watchQueue();
</script>

<template>
  <main v-if="watching.problem">
    <FailedState title="Nothing can be approved" :problem="watching.problem" @retry="watchQueue" />
  </main>
  <main
    v-else-if="view?.question"
    :key="view.question.id"
    role="alertdialog"
    aria-labelledby="title"
    aria-describedby="facts"
    :data-stake="view.question.stake"
  >
    <QuestionHeader :question="view.question" :waiting="view.waiting" />
    <QuestionFacts id="facts" v-model:all-seen="allSeen" :question="view.question" />
    <ProblemNote class="problem" :problem="answering.problem" />
    <AnswerBar :view="{ ...view, armed: view.armed && allSeen }" :all-seen :question="view.question" @answer="answer" />
  </main>
  <main v-else-if="view">
    <BlankState :icon="ShieldCheck" title="Nothing is waiting for you" />
  </main>
</template>

<style scoped>
/* A solid frame and square corners, which nothing in a chat has. */
main {
  --stake: var(--line);
  --on-stake: var(--on-accent);
  display: flex;
  flex-direction: column;
  height: 100%;
  border: 4px solid var(--stake);
}

[data-stake="write"],
[data-stake="money"] {
  --stake: var(--accent);
}

[data-stake="access"],
[data-stake="link"] {
  --stake: #2563eb;
  --on-stake: #fff;
}

.problem {
  margin: 0 22px 12px;
}
</style>
