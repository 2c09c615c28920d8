<script setup lang="ts">
import { ref, watch } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import { onChange } from "../state";

const typed = ref("");
const proxy = createQuery(() => manage({ type: "proxy" }));
const saving = createTask();

async function save(url: string | null) {
  await saving.run(async () => (typed.value = (await manage({ type: "set_proxy", url })) ?? ""));
  await proxy.reload();
}

watch(
  () => proxy.data,
  (url) => (typed.value = url ?? ""),
);
void proxy.reload();
onChange(proxy.reload);
</script>

<template>
  <form class="panel stack padded" aria-label="Proxy" @submit.prevent="save(typed)">
    <div class="row">
      <h2 class="grow">Proxy</h2>
      <StatusBadge
        v-if="proxy.data !== undefined"
        :badge="proxy.data ? { text: 'In use', tone: 'good' } : { text: 'Off', tone: 'neutral' }"
      />
    </div>
    <div class="row">
      <input
        v-model.trim="typed"
        class="input grow"
        aria-label="Proxy address"
        placeholder="socks5://127.0.0.1:9050 or http://host:port"
        spellcheck="false"
      />
      <button v-if="proxy.data" type="button" class="button quiet" @click="save(null)">Turn off</button>
      <button class="button" :disabled="!typed || typed === proxy.data">Save</button>
    </div>
    <p class="caption">
      For cloud models, downloads, and nodes beyond your own network. While it is down, nothing goes out directly.
    </p>
    <ProblemNote :problem="saving.problem ?? proxy.problem" />
  </form>
</template>
