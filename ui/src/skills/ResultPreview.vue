<script setup lang="ts">
import { X } from "@lucide/vue";
import IconButton from "../common/components/IconButton.vue";
import type { SkillField } from "../protocol";
import type { FieldValues } from "./dialog";
import FieldEditor from "./FieldEditor.vue";

/** `code` if the text is a file's. */
defineProps<{ fields: SkillField[]; disabled: boolean; code: boolean }>();
const rows = defineModel<FieldValues[]>({ required: true });
</script>

<template>
  <fieldset class="stack" aria-label="Preview" :disabled>
    <div v-for="(row, index) in rows" :key="index" class="row wrap change">
      <FieldEditor
        v-for="field in fields"
        :key="field.name"
        v-model="row[field.name]"
        :field
        :alone="fields.length === 1 && field.type === 'long_text'"
        :code
      />
      <IconButton v-if="rows.length > 1" :icon="X" label="Leave this change out" @click="rows.splice(index, 1)" />
    </div>
  </fieldset>
</template>

<style scoped>
fieldset {
  min-width: 0;
  margin: 0;
  padding: 0;
  border: 0;
}

fieldset:disabled {
  opacity: 0.55;
}

.change {
  align-items: end;
  gap: 10px;
}

.change > button {
  margin-bottom: 4px;
}
</style>
