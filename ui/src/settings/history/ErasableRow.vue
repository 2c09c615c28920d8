<script setup lang="ts">
// A list's row with a button that deletes its subject for good.

import { LoaderCircle, Trash2 } from "@lucide/vue";
import { ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { Erasable } from "../../protocol";
import SecondThought from "../parts/SecondThought.vue";

const { item } = defineProps<{ item: Erasable; name: string }>();

const isAsking = ref(false);
const erasing = createTask();

function erase() {
  isAsking.value = false;
  return erasing.run(() => manage({ type: "erase", item }));
}
</script>

<template>
  <li class="stack">
    <div class="row">
      <slot />
      <LoaderCircle v-if="erasing.busy" class="spin" />
      <IconButton v-else :icon="Trash2" :label="`Delete for good: ${name}`" @click="isAsking = true" />
    </div>
    <SecondThought v-if="isAsking" verb="Delete it" @agree="erase" @cancel="isAsking = false">
      <strong>Delete it for good?</strong>
      {{
        item.kind === "purchase"
          ? "To have it in Skerry again, you would pay again."
          : "It cannot be brought back. Earlier backups keep their copy."
      }}
    </SecondThought>
    <ProblemNote :problem="erasing.problem" />
  </li>
</template>
