<script setup lang="ts">
import { useWindowFocus } from "@vueuse/core";
import { onMounted, useTemplateRef, watch } from "vue";
import { useSecondHand } from "../common/clock";
import { formatClock } from "../common/format";
import type { Confirmation, ConfirmationId, ConfirmView } from "../protocol";
import { Press } from "./press";

const { view, question } = defineProps<{ view: ConfirmView; question: Confirmation; allSeen: boolean }>();
const emit = defineEmits<{ answer: [id: ConfirmationId, approve: boolean] }>();

const now = useSecondHand();
const focused = useWindowFocus();
const decline = useTemplateRef("decline");
const press = new Press();

function approve() {
  const id = press.finish(view);
  if (id) emit("answer", id, true);
}

onMounted(() => decline.value?.focus());
watch(
  () => view,
  () => {
    press.follow(view);
    if (!view.armed && document.activeElement?.id === "approve") decline.value?.focus();
  },
);
</script>

<template>
  <footer class="stack">
    <div class="answers">
      <button id="decline" ref="decline" @click="emit('answer', question.id, false)">
        Decline <kbd aria-hidden="true">Esc</kbd>
      </button>
      <button
        id="approve"
        :class="{ arming: focused && allSeen && !view.armed }"
        :disabled="!view.armed"
        @pointerdown="press.begin(view, false)"
        @keydown="press.begin(view, $event.repeat)"
        @click="approve"
      >
        {{ question.verb }}
      </button>
    </div>
    <p class="row caption">
      <span class="grow">{{
        focused || view.armed ? "Nothing happens unless you approve." : "Click this window to answer."
      }}</span>
      <span class="numeric" role="timer">Lapses in {{ formatClock(question.lapses_at - now) }}</span>
    </p>
  </footer>
</template>

<style scoped>
footer {
  padding: 16px 22px 12px;
  border-top: 1px solid var(--line);
  background: var(--side);
}

.answers {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
}

button {
  position: relative;
  min-height: 46px;
  padding: 0 12px;
  border: 1px solid var(--line-strong);
  border-radius: 3px;
  font-size: 15px;
  font-weight: 600;
  text-align: center;
}

/* Shown however the focus came, so that it is plain what Enter will do. */
button:focus {
  outline: 2px solid var(--text);
  outline-offset: 2px;
}

kbd {
  margin-left: 6px;
  border-radius: 3px;
  vertical-align: 1px;
}

#decline:hover {
  background: var(--hover);
}

#approve:disabled {
  color: var(--text-faint);
}

#approve:enabled {
  border-color: var(--stake);
  background: var(--stake);
  color: var(--on-stake);
}

.arming::before {
  content: "";
  position: absolute;
  inset: 0 auto 0 0;
  background: color-mix(in srgb, var(--stake) 35%, transparent);
  animation: arm 0.7s linear forwards;
}

@keyframes arm {
  from {
    width: 0;
  }

  to {
    width: 100%;
  }
}
</style>
