<script setup lang="ts">
import { SquareTerminal } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import QueryView from "../../common/components/QueryView.vue";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import OwnCommands from "../terminal/OwnCommands.vue";
import StartForm from "../terminal/StartForm.vue";

const ANY_OF = new Intl.ListFormat("en-GB", { type: "disjunction" });

const found = createQuery(() => manage({ type: "terminal_agents" }));
const picked = ref<string>();

const agents = computed(() => found.data?.agents ?? []);
const installed = computed(() => agents.value.filter(({ path }) => path));
const missing = computed(() => agents.value.filter(({ path }) => !path).map(({ title }) => title));
const choices = computed(() => installed.value.map(({ name, title }) => ({ value: name, label: title })));
const agent = computed(() => installed.value.find(({ name }) => name === picked.value) ?? installed.value[0]);

/** Each look starts a login shell, so it is not taken on every change of the settings. */
function changed(added?: string) {
  picked.value = added ?? picked.value;
  void found.reload();
}

void found.reload();
</script>

<template>
  <QueryView v-slot="{ data }" :query="found" failed-title="The agents were not found">
    <CalloutBox v-if="!data.shell_answered" tone="warning">
      Your login shell failed or took too long, so what its profile sets is missing.
    </CalloutBox>
    <SegmentedChoice v-if="agent" label="Agent" :options="choices" :chosen="agent.name" @choose="picked = $event" />
    <div v-else class="panel">
      <BlankState :icon="SquareTerminal" title="No agent is installed" text="Install one, or add a command below." />
    </div>
    <p v-if="missing.length" class="caption">
      Your login shell does not find {{ ANY_OF.format(missing) }}.
      <button class="text-button" :disabled="found.loading" @click="found.reload">Look again</button>
    </p>
    <StartForm v-if="agent" :agent />
    <OwnCommands :commands="agents.filter(({ command }) => command)" @changed="changed" />
  </QueryView>
</template>
