<script setup lang="ts">
import { Cloud, LoaderCircle } from "@lucide/vue";
import { computed, onMounted, ref, useTemplateRef, watch } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { PROVIDER_TITLES } from "../../common/models";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { ModelList, ModelServer } from "../../protocol";
import { vReveal } from "../parts/reveal";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { nodes } from "../state";
import ServerModels from "./ServerModels.vue";

const emit = defineEmits<{ close: [] }>();

const KINDS = ["ollama", "node", "claude", "openai"] as const;
const USUAL_ADDRESSES = {
  ollama: "Found automatically",
  claude: "https://api.anthropic.com",
  openai: "https://api.openai.com/v1",
};

const form = useTemplateRef("form");
const provider = ref<(typeof KINDS)[number]>("ollama");
const address = ref("");
const key = ref("");
const local = ref(false);
const node = ref<string>();
const listed = ref<ModelList>();
const name = ref("");
const working = createTask();

const remoteNodes = computed(() => nodes.data?.filter(({ kind }) => kind === "archipelago") ?? []);
const kinds = computed(() =>
  KINDS.filter((kind) => kind !== "node" || remoteNodes.value.length).map((value) => ({
    value,
    label: PROVIDER_TITLES[value],
  })),
);
const server = computed((): ModelServer => ({
  provider: provider.value,
  url: address.value || null,
  node: provider.value === "node" ? (node.value ?? remoteNodes.value[0]?.name ?? null) : null,
  local: local.value,
  key: key.value || null,
}));
const model = computed(() => listed.value?.models.find(({ id }) => id === name.value));

// A key is for one provider, and the word that a server is local for one address.
watch(provider, () => (address.value = key.value = ""));
watch([provider, address], () => (local.value = false));
watch(server, () => {
  listed.value = working.problem = undefined;
  name.value = "";
});

// The form grows downwards, and its button must stay in sight.
watch([listed, name, () => working.problem], () => form.value?.scrollIntoView({ block: "nearest" }), { flush: "post" });
onMounted(() => form.value?.querySelector("button")?.focus());

function list() {
  const asked = server.value;
  void working.run(async () => {
    const answer = await manage({ type: "models", server: asked });
    if (asked === server.value) listed.value = answer;
  });
}

async function add() {
  if (await working.run(() => manage({ type: "add_model", server: server.value, model: name.value }))) emit("close");
}
</script>

<template>
  <form
    ref="form"
    v-reveal
    class="panel stack padded"
    aria-label="Add a model"
    @submit.prevent="listed ? add() : list()"
    @keydown.esc="emit('close')"
  >
    <h2>Add a model</h2>
    <SegmentedChoice label="Provider" :options="kinds" :chosen="provider" @choose="provider = $event" />
    <div v-if="provider === 'node'" class="field">
      Node
      <SegmentedChoice
        label="Node"
        :options="remoteNodes.map(({ name: value }) => ({ value, label: value }))"
        :chosen="server.node ?? undefined"
        @choose="node = $event"
      />
      <span class="caption">It counts as local for that node’s data, and as cloud for any other.</span>
    </div>
    <div v-else class="row fields">
      <label class="field grow">
        Address
        <input
          v-model.trim="address"
          class="input"
          aria-label="Address"
          spellcheck="false"
          :placeholder="USUAL_ADDRESSES[provider]"
        />
      </label>
      <label v-if="provider !== 'ollama'" class="field grow">
        API key
        <input
          v-model.trim="key"
          class="input"
          type="password"
          aria-label="API key"
          autocomplete="off"
          placeholder="Kept in your keyring"
        />
      </label>
    </div>
    <label v-if="provider === 'openai'" class="row caption">
      <input v-model="local" type="checkbox" />This server runs its models on this computer, and is no gateway.
    </label>

    <ServerModels v-if="listed" v-model="name" :listed :provider />
    <CalloutBox v-if="model && !model.local" tone="warning" :icon="Cloud">
      <strong>{{ model.id }} does not run on this computer.</strong>
      It gets your messages, and results from categories set to Cloud. Until you have a local model, chats go straight
      to it.
    </CalloutBox>
    <ProblemNote :problem="working.problem" />
    <div class="row form-buttons">
      <button type="button" class="button quiet" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="listed && !name" :aria-busy="working.busy">
        <LoaderCircle v-if="working.busy" class="spin" />{{ listed ? "Add model" : "List its models" }}
      </button>
    </div>
  </form>
</template>

<style scoped>
.fields {
  gap: 12px;
}
</style>
