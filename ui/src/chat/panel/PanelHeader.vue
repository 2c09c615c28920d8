<script setup lang="ts">
// A tab's first page has a large title. A page below it has a way back.

import { ArrowLeft } from "@lucide/vue";
import IconButton from "../../common/components/IconButton.vue";

defineProps<{ title?: string; detail?: string; back?: string }>();
defineEmits<{ back: [] }>();
</script>

<template>
  <header class="row" :class="{ first: !back }">
    <IconButton v-if="back" class="back" :icon="ArrowLeft" :label="back" @click="$emit('back')" />
    <h2 v-if="title" class="truncate">{{ title }}</h2>
    <span class="grow truncate caption">{{ detail }}</span>
    <slot />
  </header>
</template>

<style scoped>
header {
  flex: none;
  height: 54px;
  padding: 0 14px 0 16px;
}

.first h2 {
  flex: none;
  margin-right: 2px;
  font-size: 20px;
  letter-spacing: -0.02em;
}

.first > .grow {
  padding-top: 5px;
}

.back {
  margin-left: -8px;
}
</style>
