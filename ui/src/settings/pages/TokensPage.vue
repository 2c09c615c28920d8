<script setup lang="ts">
import { KeyRound, Plus } from "@lucide/vue";
import { ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import FailedState from "../../common/components/FailedState.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import type { NewToken, Scope } from "../../protocol";
import { onChange } from "../state";
import HttpSwitch from "../tokens/HttpSwitch.vue";
import ScopeForm from "../tokens/ScopeForm.vue";
import TokenEntry from "../tokens/TokenEntry.vue";
import TokenShownOnce from "../tokens/TokenShownOnce.vue";

const tokens = createQuery(() => manage({ type: "tokens" }));
const api = createQuery(() => manage({ type: "http_api" }));
const adding = ref(false);
const made = ref<NewToken>();

async function create(scope: Scope, name: string) {
  made.value = await manage({ type: "create_token", name, scope });
  adding.value = false;
}

const reload = () => Promise.all([tokens.reload(), api.reload()]);
void reload();
onChange(reload);
</script>

<template>
  <HttpSwitch v-if="api.data" :api="api.data" />
  <ProblemNote :problem="api.problem" />
  <div class="row subheading">
    <h2 class="grow">Tokens</h2>
    <button v-if="!adding && !made" class="button small primary" @click="adding = true"><Plus />New token</button>
  </div>
  <ScopeForm v-if="adding" class="panel padded" :save="create" @close="adding = false" />
  <TokenShownOnce v-if="made" class="panel padded" :made :url="api.data?.url" @close="made = undefined" />
  <FailedState v-if="tokens.problem" title="The tokens did not load" :problem="tokens.problem" @retry="reload" />
  <LoadingRows v-else-if="!tokens.data" :count="2" />
  <ul v-else-if="tokens.data.length" class="panel list" aria-label="Tokens">
    <TokenEntry v-for="token in tokens.data" :key="token.name" :token />
  </ul>
  <div v-else-if="!adding && !made" class="panel">
    <BlankState
      :icon="KeyRound"
      title="No tokens yet"
      text="Make one for each script or agent, with only the nodes and categories that it needs."
    />
  </div>
</template>
