<script setup lang="ts">
defineProps<{ name: string | null; publicKey: string | null }>();
</script>

<template>
  <div class="grow">
    <h3>
      <bdi>{{ name ?? "No name" }}</bdi> <span class="caption"><slot /></span>
    </h3>
    <code v-if="publicKey" class="caption">{{ publicKey }}</code>
    <p v-else class="caption">It gave no key, so it cannot be allowed.</p>
  </div>
</template>

<style scoped>
h3 .caption {
  margin-left: 4px;
  font-weight: 400;
}

code {
  display: block;
  font-size: 11px;
}
</style>
