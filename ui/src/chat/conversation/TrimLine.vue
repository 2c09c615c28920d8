<script setup lang="ts">
import { Scissors } from "@lucide/vue";
</script>

<template>
  <p class="row caption trim-line"><Scissors />The model no longer sees the messages above</p>
</template>

<style scoped>
p {
  margin-top: 10px;
  font-size: 12px;
}

p::before,
p::after {
  content: "";
  flex: 1;
  border-top: 1px dashed var(--line-strong);
}

.lucide {
  width: 13px;
}
</style>
