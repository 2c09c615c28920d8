<script setup lang="ts">
import type { Action } from "../../protocol";
import { act } from "../state/actions";
import { iconOf, toolOf } from "./actions";

/** With `advised`, an action that does more than show the log is the one to take. */
defineProps<{ actions: Action[]; node: string | null; advised?: boolean }>();
</script>

<template>
  <div v-if="actions.length" class="row wrap">
    <button
      v-for="(action, index) in actions"
      :key="index"
      class="button small"
      :class="{ primary: advised && toolOf(action) !== 'app_logs' }"
      @click="act(action.input, node)"
    >
      <component :is="iconOf(action)" v-if="iconOf(action)" />{{ action.label }}
    </button>
  </div>
</template>
