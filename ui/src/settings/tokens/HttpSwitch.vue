<script setup lang="ts">
import { Plug } from "@lucide/vue";
import { computed, ref, watch } from "vue";
import CopyButton from "../../common/components/CopyButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { HttpApi, Problem } from "../../protocol";
import OnOff from "../parts/OnOff.vue";

const { api } = defineProps<{ api: HttpApi }>();

const SUGGESTED_PORT = 7539;
const NOT_A_PORT: Problem = { code: "invalid", message: "Choose a port from 1024 to 65535." };

const typed = ref(String(api.port ?? SUGGESTED_PORT));
const saving = createTask();
const isOn = computed(() => api.port !== null);

watch(
  () => api.port,
  (port) => (typed.value = String(port ?? typed.value)),
);

function set(on: boolean) {
  const port = Number(typed.value);
  const isPort = /^\d+$/.test(typed.value) && port <= 65535;
  void saving.run(() =>
    on && !isPort ? Promise.reject(NOT_A_PORT) : manage({ type: "set_http_api", port: on ? port : null }),
  );
}
</script>

<template>
  <ul class="panel list">
    <li class="row">
      <span class="emblem" :data-tone="api.url ? 'accent' : 'neutral'"><Plug /></span>
      <div class="grow">
        <h2>HTTP API and MCP</h2>
        <p class="caption">For programs on this computer only, each with a token.</p>
      </div>
      <OnOff label="HTTP API" :on="isOn" @change="set" />
    </li>
    <li v-if="isOn || saving.problem" class="row">
      <p class="row grow">
        <template v-if="api.url">
          <code>{{ api.url }}</code>
          <CopyButton :text="api.url" label="Copy the address" />
        </template>
        <span v-else class="soft">{{ isOn && !api.problem ? "Starting…" : "Not listening" }}</span>
      </p>
      <form class="row" @submit.prevent="set(true)">
        <label class="row soft"
          >Port <input v-model.trim="typed" class="input" name="port" inputmode="numeric"
        /></label>
        <button class="button small" :disabled="!!api.url && typed === String(api.port)">Apply</button>
      </form>
    </li>
  </ul>
  <ProblemNote :problem="saving.problem ?? api.problem ?? undefined" />
</template>

<style scoped>
.input {
  width: 76px;
  height: 30px;
}
</style>
