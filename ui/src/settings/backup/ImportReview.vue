<script setup lang="ts">
// What an import will do, with the choices that are the owner's, and then what it did.

import { computed, nextTick, onMounted, reactive, shallowRef, useTemplateRef } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { formatMoment, plural } from "../../common/format";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { ImportChoices, ImportPlan, ImportReport } from "../../protocol";
import { nodes } from "../state";
import { describeCounts } from "./counts";

const { path, plan } = defineProps<{ path: string; plan: ImportPlan }>();
const emit = defineEmits<{ close: [] }>();

const choices = reactive<ImportChoices>({
  nodes: plan.nodes.map((node) => ({ ...node })),
  skills: true,
  settings: true,
});
const importing = createTask();
const report = shallowRef<ImportReport>();
const heading = useTemplateRef("heading");

const title = computed(() => {
  if (!report.value) return `Import ${describeCounts(plan.holds) || "settings"}?`;
  const added = describeCounts(report.value.added);
  return added ? `Added ${added}` : "No chat, note, skill or playlist was new here";
});

async function carryOut() {
  await importing.run(async () => (report.value = await manage({ type: "import_backup", path, choices })));
  await nextTick();
  if (report.value) heading.value?.focus();
}

function close() {
  if (!importing.busy) emit("close");
}

onMounted(() => heading.value?.focus());
</script>

<template>
  <form class="panel stack padded" aria-labelledby="import-title" @submit.prevent="carryOut" @keydown.esc="close">
    <div>
      <h2 id="import-title" ref="heading" tabindex="-1">{{ title }}</h2>
      <p class="caption">{{ formatMoment(plan.made_at) }} · {{ path }}</p>
    </div>

    <template v-if="!report">
      <label v-for="node in choices.nodes" :key="node.name" class="row">
        <span class="grow">
          <span
            >What came from <bdi>{{ node.name }}</bdi></span
          >
          <span class="caption">
            {{
              node.here
                ? `Falls under the access that you gave ${node.here}.`
                : "Until a node of this name is added, its chats show on your screen and go to no model."
            }}
          </span>
        </span>
        <select v-model="node.here" class="input chooser" name="node">
          <option :value="null">Not added yet</option>
          <option v-for="{ name } in nodes.data" :key="name" :value="name">{{ name }}</option>
        </select>
      </label>
      <label v-if="plan.settings.length" class="row">
        <input v-model="choices.settings" type="checkbox" />
        <span class="grow">
          Take its settings
          <span class="caption">{{ plan.settings.map(({ what, to }) => `${what}: ${to}`).join(" · ") }}</span>
        </span>
      </label>
      <div v-if="plan.skills.length">
        <label class="row">
          <input v-model="choices.skills" type="checkbox" />
          <span class="grow">
            Take {{ plural(plan.skills.length, "new skill") }}
            <span class="caption">A model follows a skill whenever it is run, so read any that you did not write.</span>
          </span>
        </label>
        <details v-for="{ label, value } in plan.skills" :key="label">
          <summary>{{ label }}</summary>
          <pre class="plain-text soft">{{ value }}</pre>
        </details>
      </div>
    </template>
    <div v-else-if="report.by_hand.length">
      <h3>Left for you to do</h3>
      <p class="caption">These need a secret or widen access, so no backup sets them.</p>
      <ul class="soft">
        <li v-for="(step, index) in report.by_hand" :key="index">{{ step }}</li>
      </ul>
    </div>

    <CalloutBox v-for="remark in (report ?? plan).remarks" :key="remark" tone="warning">{{ remark }}</CalloutBox>
    <ProblemNote :problem="importing.problem" />
    <div class="row form-buttons">
      <button type="button" class="button" :class="{ quiet: !report }" :disabled="importing.busy" @click="close">
        {{ report ? "Done" : "Cancel" }}
      </button>
      <button v-if="!report" class="button primary">{{ importing.busy ? "Importing…" : "Import" }}</button>
    </div>
  </form>
</template>

<style scoped>
h2:focus {
  outline: none;
}

label {
  gap: 12px;

  .grow {
    display: grid;
  }
}

select {
  width: 160px;
  height: 32px;
}

details {
  margin: 6px 0 0 28px;
}

summary {
  width: fit-content;
  margin-bottom: 4px;
  border-radius: 4px;
  cursor: pointer;
}

ul {
  margin-top: 6px;
  padding-left: 18px;
}
</style>
