<script setup lang="ts">
import CalloutBox from "../../common/components/CalloutBox.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Move } from "../../protocol";

const { name } = defineProps<{ name: string }>();

const moves = createQuery(() => manage({ type: "moves", node: name }));
const trusting = createTask();

async function trust(moved: Move) {
  await trusting.run(() => manage({ type: "trust_move", node: name, moved }));
  await moves.reload();
}

void moves.reload();
</script>

<template>
  <CalloutBox tone="warning">
    <strong>This node’s name leads somewhere new.</strong>
    Plain HTTP cannot show who is there, and they would get Skerry’s device token. Agree only if you are on the node’s
    own network and it was given a new IP address.
  </CalloutBox>
  <ProblemNote :problem="moves.problem ?? trusting.problem" />
  <div v-for="moved in moves.data" :key="moved.address" class="row">
    <div class="grow">
      <code>{{ moved.address }}</code>
      <p class="caption">
        Led to {{ moved.from.join(", ") || "nowhere" }}. Now leads to <strong>{{ moved.to.join(", ") }}</strong>.
      </p>
    </div>
    <button class="button small danger" :disabled="trusting.busy" @click="trust(moved)">Trust the new place</button>
  </div>
  <LoadingRows v-if="!moves.data && !moves.problem" :count="1" :height="40" />
  <div v-else-if="!moves.data?.length" class="row">
    <p v-if="moves.data" class="grow caption">The name leads to no new place at the moment.</p>
    <button class="button small" @click="moves.reload">Look again</button>
  </div>
</template>

<style scoped>
.caption strong {
  color: var(--text);
}
</style>
