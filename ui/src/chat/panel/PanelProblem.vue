<script setup lang="ts">
import { Lock } from "@lucide/vue";
import { computed } from "vue";
import BlankState from "../../common/components/BlankState.vue";
import FailedState from "../../common/components/FailedState.vue";
import type { Category, Problem } from "../../protocol";
import { openCategory } from "../state/actions";
import { findGrant } from "../state/overview";

const { node, category } = defineProps<{ node: string; category: Category; problem: Problem; title: string }>();
defineEmits<{ retry: [] }>();

const grant = computed(() => findGrant(node, category));
</script>

<template>
  <BlankState
    v-if="problem.code === 'closed' && grant"
    :icon="Lock"
    tone="accent"
    :title="`${grant.title} is closed on ${node}`"
    :text="grant.shares"
  >
    <button class="button small primary" @click="openCategory(node, category, 'local')">Open {{ grant.title }}</button>
  </BlankState>
  <FailedState
    v-else
    :title="problem.code === 'offline' ? `${node} is not answering` : title"
    :problem
    @retry="$emit('retry')"
  />
</template>
