<script setup lang="ts">
import { KeyRound, Pencil, Trash2 } from "@lucide/vue";
import { computed, ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatMoment } from "../../common/format";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Scope, TokenInfo } from "../../protocol";
import SecondThought from "../parts/SecondThought.vue";
import { nodes } from "../state";
import ScopeForm from "./ScopeForm.vue";

const { token } = defineProps<{ token: TokenInfo }>();

const doing = ref<"change" | "revoke">();
const revoking = createTask();

const reach = computed(() => {
  const grants = nodes.data?.[0]?.grants.filter(({ category }) => token.categories.includes(category)) ?? [];
  return token.nodes.length
    ? `${grants.map(({ title }) => title).join(", ")} on ${token.nodes.join(", ")}`
    : "Its nodes have been removed";
});
const use = computed(() => (token.last_used === null ? "Never used" : `Last used: ${formatMoment(token.last_used)}`));

async function change(scope: Scope) {
  await manage({ type: "change_token", name: token.name, scope });
  doing.value = undefined;
}

const revoke = () => revoking.run(() => manage({ type: "revoke_token", name: token.name }));
</script>

<template>
  <li class="stack">
    <div class="row head">
      <span class="emblem" data-tone="accent"><KeyRound /></span>
      <div class="grow">
        <h3>{{ token.name }}</h3>
        <p class="caption">{{ reach }}<br />{{ use }}</p>
      </div>
      <StatusBadge v-if="token.spend" :badge="{ text: 'May spend', tone: 'warning' }" />
      <StatusBadge
        :badge="token.write ? { text: 'May write', tone: 'warning' } : { text: 'Read-only', tone: 'neutral' }"
      />
      <IconButton :icon="Pencil" :label="`Change ${token.name}`" @click="doing = 'change'" />
      <IconButton :icon="Trash2" :label="`Revoke ${token.name}`" @click="doing = 'revoke'" />
    </div>
    <ScopeForm v-if="doing === 'change'" :token :save="change" @close="doing = undefined" />
    <SecondThought v-else-if="doing === 'revoke'" verb="Revoke token" @agree="revoke" @cancel="doing = undefined">
      <strong>Revoke it?</strong> It stops working at once, and cannot be brought back. Its chats stay.
    </SecondThought>
    <ProblemNote :problem="revoking.problem" />
  </li>
</template>

<style scoped>
.head {
  gap: 6px;
}

.emblem {
  margin-right: 6px;
}
</style>
