<script setup lang="ts">
import { ref, watch } from "vue";
import { asProblem, manage } from "../../common/shell";
import type { Login } from "../../protocol";
import { nodes } from "../state";
import HttpConsent from "./HttpConsent.vue";
import LoginForm from "./LoginForm.vue";

defineProps<{ cancel: string }>();
const emit = defineEmits<{ added: [name: string]; cancel: [] }>();

const name = ref("");
const address = ref("");
const offersHttp = ref(false);
const allowHttp = ref(false);

// A yes to plain HTTP is for one address only.
watch(address, () => (offersHttp.value = allowHttp.value = false));

async function add(login: Login) {
  try {
    const node = await manage({
      type: "add_node",
      name: name.value,
      address: address.value,
      login,
      allow_http: allowHttp.value,
    });
    await nodes.reload();
    emit("added", node.name);
  } catch (error) {
    offersHttp.value ||= asProblem(error).code === "needs_http_consent";
    throw error;
  }
}
</script>

<template>
  <LoginForm :sign-in="add" verb="Add node" :cancel :blocked="offersHttp && !allowHttp" @cancel="$emit('cancel')">
    <div class="pair">
      <label class="field">
        Name
        <input v-model.trim="name" class="input" aria-label="Name" placeholder="attic" required spellcheck="false" />
      </label>
      <label class="field">
        Address
        <input
          v-model.trim="address"
          class="input"
          aria-label="Address"
          placeholder="archipelago.local"
          required
          spellcheck="false"
        />
      </label>
    </div>
    <template #consent>
      <HttpConsent v-if="offersHttp" v-model="allowHttp" exposed="the password" />
    </template>
  </LoginForm>
</template>

<style scoped>
.pair {
  display: grid;
  grid-template-columns: 2fr 3fr;
  gap: 12px;
}
</style>
