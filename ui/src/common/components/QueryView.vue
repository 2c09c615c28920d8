<script setup lang="ts" generic="Data">
import type { Query } from "../requests";
import FailedState from "./FailedState.vue";
import LoadingRows from "./LoadingRows.vue";

defineProps<{
  query: Query<Data>;
  failedTitle: string;
  /** Whether a failure stands in a panel. */
  framed?: boolean;
  /** The shape of what is to come, so that little moves when it does. */
  rows?: { count?: number; height?: number; class?: string };
}>();
defineSlots<{ default(props: { data: Data }): unknown }>();
</script>

<template>
  <div v-if="query.problem && framed" class="panel">
    <FailedState :title="failedTitle" :problem="query.problem" @retry="query.reload" />
  </div>
  <FailedState v-else-if="query.problem" :title="failedTitle" :problem="query.problem" @retry="query.reload" />
  <LoadingRows v-else-if="query.data === undefined" v-bind="rows" />
  <slot v-else :data="query.data" />
</template>
