<script setup lang="ts">
defineProps<{ label: string; fingerprint: string }>();
</script>

<template>
  <div>
    <p class="caption">{{ label }}</p>
    <code class="soft">{{ fingerprint.match(/.{1,8}/g)?.join(" ") }}</code>
  </div>
</template>

<style scoped>
code {
  display: block;
  font-size: 12px;
  text-wrap: balance;
}
</style>
