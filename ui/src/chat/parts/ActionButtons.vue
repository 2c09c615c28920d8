<script setup lang="ts">
import type { Action } from "../../protocol";
import { act } from "../state/actions";
import { iconOf } from "./actions";

defineProps<{ actions: Action[]; node: string | null }>();
</script>

<template>
  <div v-if="actions.length" class="row wrap">
    <button v-for="(action, index) in actions" :key="index" class="button small" @click="act(action.input, node)">
      <component :is="iconOf(action)" v-if="iconOf(action)" />{{ action.label }}
    </button>
  </div>
</template>
