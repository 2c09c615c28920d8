<script setup lang="ts">
import { CircleAlert, LoaderCircle, MessageCircleQuestion, Sparkles, X } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";
import type { SkillRun } from "../../protocol";
import { deleteChat } from "../state/chats";
import { openSkillRun } from "../state/skillRuns";

defineProps<{ runs: SkillRun[] }>();

const LOOKS = {
  working: { icon: LoaderCircle, tone: "neutral", label: "Working" },
  asking: { icon: MessageCircleQuestion, tone: "busy", label: "Has a question" },
  ready: { icon: Sparkles, tone: "accent", label: "Ready to review" },
  failed: { icon: CircleAlert, tone: "bad", label: "Did not finish" },
};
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
      <IconButton :icon="X" :label="`Dismiss ${run.title}`" @click="deleteChat(run, 'Dismissed')" />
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
