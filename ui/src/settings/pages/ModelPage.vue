<script setup lang="ts">
import { Cloud, Cpu, Zap } from "@lucide/vue";
import { computed, ref, watch } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { formatBytes } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { everyday, manage } from "../../common/shell";
import type { ModelInfo } from "../../protocol";
import ModelOption from "../parts/ModelOption.vue";
import OllamaSteps from "../parts/OllamaSteps.vue";
import { onChange } from "../state";

const address = ref("");
/** The server that the list came from. `null` is the usual one. */
const server = ref<string | null>(null);
const awaitingYes = ref<ModelInfo>();

const status = createQuery(() => everyday({ type: "model_status" }));
const models = createQuery(() => manage({ type: "models", url: server.value }));
const choosing = createTask();
const active = computed(() => status.data?.active);

async function look() {
  server.value = address.value || null;
  awaitingYes.value = undefined;
  await Promise.all([models.reload(), status.reload()]);
}

async function choose(model: ModelInfo | null) {
  awaitingYes.value = undefined;
  await choosing.run(() => manage({ type: "choose_model", choice: model && { url: server.value, model: model.id } }));
  await status.reload();
}

function isChosen({ id }: ModelInfo) {
  const chosen = status.data?.chosen;
  return chosen?.model === id && (chosen.url === null ? server.value === null : chosen.url === models.data?.url);
}

function describe({ size_bytes, tools, local }: ModelInfo) {
  return [
    local && size_bytes && formatBytes(size_bytes),
    tools ? "Can look things up" : "Chat only: it cannot look anything up",
  ]
    .filter(Boolean)
    .join(" · ");
}

watch(
  () => status.data,
  (first) => {
    address.value = first?.chosen?.url ?? "";
    return look();
  },
  { once: true },
);
void status.reload();
onChange(status.reload);
</script>

<template>
  <ProblemNote :problem="status.problem" />
  <div v-if="status.data" class="panel row status" role="status">
    <span class="emblem" :data-tone="active ? (active.local ? 'good' : 'warning') : 'neutral'">
      <component :is="active ? (active.local ? Cpu : Cloud) : Zap" />
    </span>
    <div class="grow">
      <h2>{{ active?.id ?? "No model: instant answers only" }}</h2>
      <p v-if="active" class="caption">
        {{
          active.local
            ? "Runs on this computer. Nothing leaves it."
            : "Runs elsewhere. Your messages leave this computer."
        }}
      </p>
      <p v-else class="caption"><CoreText :text="status.data.problem ?? ''" /></p>
    </div>
  </div>
  <LoadingRows v-else-if="!status.problem" :count="1" :height="68" />

  <form class="row address" @submit.prevent="look">
    <label class="field grow">
      Ollama address
      <input
        v-model.trim="address"
        class="input"
        aria-label="Ollama address"
        spellcheck="false"
        :placeholder="models.data?.url ?? 'Found automatically'"
      />
    </label>
    <button class="button" :disabled="models.loading">Look for models</button>
  </form>

  <ProblemNote
    :problem="choosing.problem ?? (models.problem?.message === status.data?.problem ? undefined : models.problem)"
  />
  <CalloutBox v-if="awaitingYes" tone="warning" :icon="Cloud">
    <strong>{{ awaitingYes.id }} does not run on this computer.</strong>
    Your messages, and results from categories set to Cloud, will be sent to it.
    <template #action>
      <button class="button small quiet" @click="awaitingYes = undefined">Cancel</button>
      <button class="button small" @click="choose(awaitingYes)">Use it</button>
    </template>
  </CalloutBox>
  <ul v-if="status.data && (models.data?.models.length || status.data.chosen)" class="panel list" aria-label="Models">
    <ModelOption
      name="Automatic"
      detail="The best local model that Ollama has. Never a cloud one."
      :chosen="!status.data.chosen"
      @choose="choose(null)"
    />
    <ModelOption
      v-for="model in models.data?.models"
      :key="model.id"
      :name="model.id"
      :detail="describe(model)"
      :badge="model.local ? { text: 'Local', tone: 'good' } : { text: 'Cloud: leaves this computer', tone: 'warning' }"
      :chosen="isChosen(model)"
      @choose="model.local ? choose(model) : (awaitingYes = model)"
    />
  </ul>
  <OllamaSteps
    v-if="(models.data || models.problem) && !models.data?.models.some(({ local }) => local)"
    :installed="!!models.data"
  />
</template>

<style scoped>
.status {
  gap: 12px;
  padding: 14px 16px;
}

.address {
  align-items: flex-end;
  margin: 6px 0;
}

.address .button {
  height: 38px;
}
</style>
