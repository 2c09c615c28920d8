<script setup lang="ts">
import { KeyRound, Plus } from "@lucide/vue";
import { ref } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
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
  <QueryView
    v-slot="{ data }"
    :query="{ ...tokens, reload }"
    failed-title="The tokens did not load"
    :rows="{ count: 2 }"
  >
    <ul v-if="data.length" class="panel list" aria-label="Tokens">
      <TokenEntry v-for="token in data" :key="token.name" :token />
    </ul>
    <div v-else-if="!adding && !made" class="panel">
      <BlankState
        :icon="KeyRound"
        title="No tokens yet"
        text="Make one for each script or agent, with only the nodes and categories that it needs."
      />
    </div>
  </QueryView>
</template>
