<script setup lang="ts">
import { X } from "@lucide/vue";
import { ref, watch } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import type { RadioChange, RadioContact } from "../../protocol";
import AddLine from "../parts/AddLine.vue";
import PeerIdentity from "./PeerIdentity.vue";

const { contacts } = defineProps<{ contacts: RadioContact[] }>();
defineEmits<{ change: [change: RadioChange] }>();

const typed = ref("");

// What was typed stays until the node lists it.
watch(
  () => contacts,
  () => {
    if (contacts.some(({ key }) => key.toLowerCase() === typed.value.toLowerCase())) typed.value = "";
  },
);
</script>

<template>
  <ul v-if="contacts.length" class="panel list">
    <li v-for="{ key, name } in contacts" :key class="row">
      <PeerIdentity :name :public-key="key" />
      <IconButton :icon="X" :label="`Remove ${name ?? key}`" @click="$emit('change', { kind: 'disallow', key })" />
    </li>
  </ul>
  <AddLine
    v-model="typed"
    label="Public key"
    placeholder="A contact’s public key, in hexadecimal"
    verb="Add"
    @add="$emit('change', { kind: 'allow', key: typed })"
  />
</template>
