<script setup lang="ts">
import { Download, RotateCw } from "@lucide/vue";
import type { Playable } from "../../protocol";
import { saveMedia } from "./api";
import type { Failure } from "./source";

defineProps<{ item: Playable; failure: Failure }>();
defineEmits<{ retry: [] }>();
</script>

<template>
  <button v-if="failure.code === 'format'" class="button small" @click="saveMedia(item.media)">
    <Download />Save the file
  </button>
  <button v-else class="button small" @click="$emit('retry')"><RotateCw />Try again</button>
</template>
