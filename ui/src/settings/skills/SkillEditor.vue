<script setup lang="ts">
import { onMounted, useTemplateRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";

/** A new skill has no `name`. */
const { name = undefined } = defineProps<{ name?: string }>();
const text = defineModel<string>({ required: true });
const emit = defineEmits<{ close: [] }>();

const area = useTemplateRef("area");
const saving = createTask();

async function save() {
  if (await saving.run(() => manage({ type: "save_skill", text: text.value }))) emit("close");
}

onMounted(() => area.value?.focus());
</script>

<template>
  <form class="stack" @submit.prevent="save">
    <label class="field">
      {{ name ? `${name}/SKILL.md` : "A new SKILL.md" }}
      <textarea ref="area" v-model="text" class="input" spellcheck="false" />
    </label>
    <ProblemNote :problem="saving.problem" />
    <div class="row form-buttons">
      <button type="button" class="button quiet" @click="emit('close')">Cancel</button>
      <button class="button primary" :disabled="saving.busy">Save</button>
    </div>
  </form>
</template>

<style scoped>
textarea {
  height: max(220px, 100vh - 330px);
  padding: 12px;
  font: 12.5px/1.6 var(--mono);
  resize: none;
}
</style>
