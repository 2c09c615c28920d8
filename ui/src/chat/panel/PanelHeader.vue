<script setup lang="ts">
// A tab's first page needs no title, since its tab names it. A page below it has one, and a way back.

import { ArrowLeft } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";

defineProps<{ title?: string; detail?: string; back?: string }>();
defineEmits<{ back: [] }>();
</script>

<template>
  <header class="row">
    <IconButton v-if="back" class="back" :icon="ArrowLeft" :label="back" @click="$emit('back')" />
    <h2 v-if="title" class="truncate">{{ title }}</h2>
    <span class="grow truncate caption">{{ detail }}</span>
    <slot />
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: 46px;
  padding: 0 12px 0 18px;
}

.back {
  margin-left: -8px;
}
</style>
