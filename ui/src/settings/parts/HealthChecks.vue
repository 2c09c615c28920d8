<script setup lang="ts">
import { CircleCheck, CircleX, Info } from "@lucide/vue";
import type { Component } from "vue";
import CoreText from "../../common/components/CoreText.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import type { CheckState, Tone } from "../../protocol";

const SIGNS: Record<CheckState, { icon: Component; tone: Tone }> = {
  ok: { icon: CircleCheck, tone: "good" },
  note: { icon: Info, tone: "neutral" },
  failed: { icon: CircleX, tone: "bad" },
};

const checks = createQuery(() => manage({ type: "doctor" }));
void checks.reload();
</script>

<template>
  <div class="row subheading">
    <h2 class="grow">Checks</h2>
    <button class="button small quiet" :disabled="checks.loading" @click="checks.reload">
      {{ checks.loading ? "Checking…" : "Check again" }}
    </button>
  </div>
  <ProblemNote :problem="checks.problem" />
  <ul v-if="checks.data" class="panel list">
    <li v-for="({ name, state, detail }, index) in checks.data" :key="index">
      <component :is="SIGNS[state].icon" :data-tone="SIGNS[state].tone" role="img" :aria-label="state" />
      <h3>{{ name }}</h3>
      <p class="caption"><CoreText :text="detail" /></p>
    </li>
  </ul>
  <LoadingRows v-else-if="!checks.problem" :height="44" />
</template>

<style scoped>
li {
  display: grid;
  grid-template-columns: auto 120px 1fr;
  line-height: 20px;
}

h3 {
  font-size: 13.5px;
  font-weight: 500;
}

.lucide {
  margin-top: 2px;
  color: var(--tone-text);
}
</style>
