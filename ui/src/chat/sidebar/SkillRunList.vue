<script setup lang="ts">
import { CircleAlert, LoaderCircle, MessageCircleQuestion, Sparkles, X } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import { everyday } from "../../common/shell";
import type { SkillRun } from "../../protocol";
import { openSkillRun } from "../state/skillRuns";
import { attempt, toast } from "../state/toast";

defineProps<{ runs: SkillRun[] }>();

const LOOKS = {
  working: { icon: LoaderCircle, tone: "neutral", label: "Working" },
  asking: { icon: MessageCircleQuestion, tone: "busy", label: "Has a question" },
  ready: { icon: Sparkles, tone: "accent", label: "Ready to review" },
  failed: { icon: CircleAlert, tone: "bad", label: "Did not finish" },
};

async function dismiss({ id: chat, title }: SkillRun) {
  if (!(await attempt(everyday({ type: "delete_chat", chat })))) return;
  const undo = () => everyday({ type: "undo_chat_change", chat, change: "deleted" });
  toast.value = { text: `Dismissed “${title}”`, undo };
}
</script>

<template>
  <ul aria-label="Skill runs" aria-live="polite">
    <li v-for="run in runs" :key="run.id" class="row" :data-state="run.progress.state">
      <button class="nav-item grow" :data-tone="LOOKS[run.progress.state].tone" @click="openSkillRun(run.id)">
        <component :is="LOOKS[run.progress.state].icon" :class="{ spin: run.progress.state === 'working' }" />
        <span class="grow words">
          <bdi class="truncate">{{ run.title }}</bdi>
          <span class="caption truncate">{{ LOOKS[run.progress.state].label }}</span>
        </span>
      </button>
      <IconButton :icon="X" :label="`Dismiss ${run.title}`" @click="dismiss(run)" />
    </li>
  </ul>
</template>

<style scoped>
ul {
  flex: none;
  max-height: 30vh;
  padding: 6px 10px;
  overflow-y: auto;
  border-top: 1px solid var(--line);
  list-style: none;
}

li {
  gap: 0;
}

.nav-item {
  padding-block: 5px;
  color: var(--text);
  text-align: left;
}

.nav-item .lucide {
  color: var(--tone-text);
}

.words {
  display: grid;
}
</style>
