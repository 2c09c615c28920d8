<script setup lang="ts">
import { ref } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";

const words = ref<string[]>();
const showing = createTask();

const show = () => showing.run(async () => (words.value = (await manage({ type: "seed_words" })).split(" ")));
</script>

<template>
  <div class="row">
    <p class="caption grow">
      The seed words and the mint's address bring back the balance on any computer. Write them on paper.
    </p>
    <button v-if="words" class="button" @click="words = undefined">Hide</button>
    <button v-else class="button" :disabled="showing.busy" @click="show">Show the words…</button>
  </div>
  <ol v-if="words" aria-label="Seed words">
    <li v-for="(word, at) in words" :key="at">{{ word }}</li>
  </ol>
  <ProblemNote :problem="showing.problem" />
</template>

<style scoped>
ol {
  display: grid;
  grid-template-columns: repeat(3, 1fr);
  gap: 6px 40px;
  padding: 12px 16px 12px 48px;
  border-radius: var(--radius-control);
  background: var(--sunken);
  font-family: var(--mono);
}

li::marker {
  color: var(--text-faint);
}
</style>
