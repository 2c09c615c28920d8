<script setup lang="ts">
// Why a grid of media shows nothing.

import { Lock, SearchX } from "@lucide/vue";
import type { Component } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import FailedState from "../../../common/components/FailedState.vue";
import { capitalize } from "../../../common/format";
import { nodeInSentence } from "../../../common/nodes";
import type { Problem } from "../../../protocol";
import { openCategory, showSettings } from "../../state/actions";
import { closedNodes } from "./access";

defineProps<{ icon: Component; noun: string; hint: string; problem?: Problem; narrowed?: boolean }>();
defineEmits<{ retry: []; widen: [] }>();
</script>

<template>
  <BlankState
    v-if="problem?.code === 'closed'"
    :icon="Lock"
    tone="accent"
    title="Media is closed"
    :text="`Open it to browse your ${noun}. Only this screen and local models will see them.`"
  >
    <div class="row wrap choices">
      <button
        v-for="{ name, kind, current } in closedNodes"
        :key="name"
        class="button small"
        :class="{ primary: current }"
        @click="openCategory(name, 'media', 'local')"
      >
        Open on {{ nodeInSentence({ name, kind }) }}
      </button>
    </div>
  </BlankState>
  <FailedState v-else-if="problem" :title="`${capitalize(noun)} did not load`" :problem @retry="$emit('retry')" />
  <BlankState
    v-else-if="narrowed"
    :icon="SearchX"
    :title="`No ${noun} match`"
    text="Try fewer words, or another source."
  >
    <button class="button small" @click="$emit('widen')">Show all {{ noun }}</button>
  </BlankState>
  <BlankState v-else :icon :title="`No ${noun} yet`" :text="hint">
    <div class="row wrap choices">
      <button class="button small" @click="showSettings('folders')">Add a folder</button>
      <button
        v-for="{ name, kind } in closedNodes"
        :key="name"
        class="button small"
        @click="openCategory(name, 'media', 'local')"
      >
        <Lock />Open Media on {{ nodeInSentence({ name, kind }) }}
      </button>
    </div>
  </BlankState>
</template>

<style scoped>
.choices {
  justify-content: center;
}
</style>
