<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { onMounted, ref, useTemplateRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";

const { name } = defineProps<{ name: string }>();
defineEmits<{ cancel: [] }>();

const keep = useTemplateRef("keep");
const force = ref(false);
const removing = createTask();

async function remove() {
  force.value = !(await removing.run(() => manage({ type: "remove_node", node: name, force: force.value })));
  // A second Enter must not turn into a removal by force.
  keep.value?.focus();
}

onMounted(() => keep.value?.focus());
</script>

<template>
  <p>
    <strong>Remove {{ name }}?</strong>
    <span class="soft">
      Skerry revokes its device token and forgets the node. Its apps keep running. Your notes about it are kept, for the
      next node that you add under this name.</span
    >
  </p>
  <ProblemNote :problem="removing.problem" />
  <div class="row form-buttons">
    <button ref="keep" class="button quiet" @click="$emit('cancel')">Keep it</button>
    <button class="button danger" :disabled="removing.busy" @click="remove">
      <LoaderCircle v-if="removing.busy" class="spin" />{{ force ? "Remove by force" : "Remove node" }}
    </button>
  </div>
</template>
