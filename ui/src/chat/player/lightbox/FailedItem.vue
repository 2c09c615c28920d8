<script setup lang="ts">
import { CircleAlert, FileWarning, Unplug } from "@lucide/vue";
import BlankState from "../../../common/components/BlankState.vue";
import type { Playable } from "../../../protocol";
import FailureAction from "../FailureAction.vue";
import type { Failure } from "../source";

defineProps<{ item: Playable; failure: Failure }>();
defineEmits<{ retry: [] }>();
</script>

<template>
  <BlankState
    :icon="failure.code === 'format' ? FileWarning : failure.code === 'offline' ? Unplug : CircleAlert"
    :title="failure.code === 'format' ? 'Unsupported format' : 'It could not be opened'"
    :text="failure.message"
    tone="warning"
  >
    <FailureAction :item :failure @retry="$emit('retry')" />
  </BlankState>
</template>
