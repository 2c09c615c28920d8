<script setup lang="ts">
import { reactive, ref, watch } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import { vReveal } from "../parts/reveal";

const emit = defineEmits<{ saved: [] }>();

const form = reactive({ idleMinutes: 0, program: "", url: "", publicKey: "" });
const settings = createQuery(() => manage({ type: "local_model_settings" }));
const saving = createTask();
const isSaved = ref(false);

async function save() {
  const { idleMinutes, program, url, publicKey } = form;
  const catalog = url || publicKey ? { url, public_key: publicKey } : null;
  isSaved.value = await saving.run(() =>
    manage({
      type: "set_local_model_settings",
      settings: { idle_minutes: idleMinutes, program: program || null, catalog },
    }),
  );
  if (isSaved.value) emit("saved");
}

watch(
  () => settings.data,
  (kept) => {
    if (!kept) return;
    form.idleMinutes = kept.idle_minutes;
    form.program = kept.program ?? "";
    form.url = kept.catalog?.url ?? "";
    form.publicKey = kept.catalog?.public_key ?? "";
  },
);
void settings.reload();
</script>

<template>
  <ProblemNote :problem="settings.problem" />
  <form v-if="settings.data" v-reveal class="panel options" @input="isSaved = false" @submit.prevent="save">
    <label class="field">
      Unload after idle minutes
      <input v-model.number="form.idleMinutes" class="input" type="number" min="1" max="1440" required />
    </label>
    <label class="field">
      Path of llama-server
      <input v-model.trim="form.program" class="input" placeholder="Found automatically" spellcheck="false" />
    </label>
    <label class="field">
      Address of a signed catalog
      <input v-model.trim="form.url" class="input" placeholder="The bundled one" spellcheck="false" />
    </label>
    <label class="field">
      Its minisign public key
      <input v-model.trim="form.publicKey" class="input" spellcheck="false" />
    </label>
    <ProblemNote class="whole" :problem="saving.problem" />
    <div class="row form-buttons whole">
      <span class="caption" role="status">{{ isSaved ? "Saved" : "" }}</span>
      <button class="button">Save</button>
    </div>
  </form>
</template>

<style scoped>
.options {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: 12px;
  padding: 16px;
}

.whole {
  grid-column: 1 / -1;
}
</style>
