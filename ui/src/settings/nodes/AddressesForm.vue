<script setup lang="ts">
import { ArrowDown, ArrowUp, LoaderCircle, Plus, X } from "@lucide/vue";
import { nextTick, onMounted, ref, useTemplateRef, watch } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { NodeDetails } from "../../protocol";
import { vReveal } from "../parts/reveal";
import { nodes } from "../state";
import HttpConsent from "./HttpConsent.vue";

const { node } = defineProps<{ node: NodeDetails }>();
const emit = defineEmits<{ close: [] }>();

let lastKey = 0;
const newRow = (address: string) => ({ key: ++lastKey, address });

const list = useTemplateRef("list");
const rows = ref(node.addresses.map(newRow));
const proxy = ref(node.proxy ?? "");
const offersHttp = ref(false);
const allowHttp = ref(false);
const saving = createTask();

// A yes to plain HTTP is for these addresses only.
watch([rows, proxy], () => (offersHttp.value = allowHttp.value = false), { deep: true });

async function focusRow(index: number) {
  await nextTick();
  list.value?.querySelectorAll("input")[Math.min(index, rows.value.length - 1)]?.focus();
}

function add() {
  void focusRow(rows.value.push(newRow("")));
}

function move(index: number, by: number) {
  rows.value.splice(index + by, 0, ...rows.value.splice(index, 1));
  void focusRow(index + by);
}

function remove(index: number) {
  rows.value.splice(index, 1);
  void focusRow(index);
}

async function save() {
  const addresses = rows.value.map(({ address }) => address).filter(Boolean);
  const saved = await saving.run(async () => {
    await manage({
      type: "set_addresses",
      node: node.name,
      addresses,
      proxy: proxy.value || null,
      allow_http: allowHttp.value,
    });
    await nodes.reload();
  });
  if (saved) emit("close");
  else offersHttp.value ||= saving.problem?.code === "needs_http_consent";
}

onMounted(() => focusRow(0));
</script>

<template>
  <form v-reveal class="stack" aria-label="Addresses" @submit.prevent="save">
    <div class="field">
      Addresses
      <span class="caption"
        >Tried in this order: at home first, then a VPN or an onion. All must lead to this node.</span
      >
      <ol ref="list" class="stack">
        <li v-for="(row, index) in rows" :key="row.key" class="row">
          <input
            v-model.trim="row.address"
            class="input grow"
            :aria-label="`Address ${index + 1}`"
            placeholder="A host name, an IP address or an onion"
            spellcheck="false"
          />
          <IconButton :icon="ArrowUp" label="Try it earlier" :disabled="!index" @click="move(index, -1)" />
          <IconButton
            :icon="ArrowDown"
            label="Try it later"
            :disabled="index === rows.length - 1"
            @click="move(index, 1)"
          />
          <IconButton :icon="X" label="Remove the address" :disabled="rows.length === 1" @click="remove(index)" />
        </li>
      </ol>
      <div class="row">
        <button type="button" class="button small" @click="add"><Plus />Add an address</button>
      </div>
    </div>
    <label class="field">
      SOCKS proxy
      <input
        v-model.trim="proxy"
        class="input"
        aria-label="SOCKS proxy"
        placeholder="socks5://127.0.0.1:9050"
        spellcheck="false"
      />
      <span class="caption">For this node’s onion addresses only, in place of the proxy under Privacy.</span>
    </label>
    <HttpConsent v-if="offersHttp" v-model="allowHttp" exposed="Skerry’s device token" />
    <ProblemNote v-if="saving.problem?.code !== 'needs_http_consent'" :problem="saving.problem" />
    <div class="row form-buttons">
      <button type="button" class="button quiet" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="offersHttp && !allowHttp" :aria-busy="saving.busy">
        <LoaderCircle v-if="saving.busy" class="spin" />Save addresses
      </button>
    </div>
  </form>
</template>

<style scoped>
ol {
  gap: 6px;
  padding: 0;
}

li {
  gap: 2px;
}

li input {
  margin-right: 6px;
}
</style>
