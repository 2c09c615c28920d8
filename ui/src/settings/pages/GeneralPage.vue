<script setup lang="ts">
import BrandMark from "../../common/components/BrandMark.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { Theme } from "../../protocol";
import HelpPoint from "../../skills/HelpPoint.vue";
import HealthChecks from "../parts/HealthChecks.vue";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { overview } from "../state";

const THEMES: { value: Theme; label: string }[] = [
  { value: "system", label: "System" },
  { value: "dark", label: "Dark" },
  { value: "light", label: "Light" },
];

const saving = createTask();
const setTheme = (theme: Theme) => saving.run(() => everyday({ type: "set_theme", theme }));
</script>

<template>
  <ul class="panel list">
    <li class="row">
      <h2 class="grow">Theme</h2>
      <SegmentedChoice label="Theme" :options="THEMES" :chosen="overview.data?.theme" @choose="setTheme" />
    </li>
    <li class="row">
      <h2 class="grow">Preferences</h2>
      <HelpPoint label="Say what you want" skill="preferences" view="Settings, General" worded />
    </li>
  </ul>
  <ProblemNote :problem="saving.problem ?? overview.problem" />
  <HealthChecks />
  <p class="row caption subheading"><BrandMark :size="24" />Skerry {{ overview.data?.version }}</p>
</template>
