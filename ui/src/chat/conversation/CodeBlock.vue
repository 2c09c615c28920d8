<script setup lang="ts">
import CopyButton from "../../common/components/CopyButton.vue";

defineProps<{ code: string; language: string }>();
</script>

<template>
  <figure class="panel">
    <figcaption class="row caption">
      <span class="grow truncate">{{ language || "text" }}</span>
      <CopyButton :text="code" label="Copy the code" />
    </figcaption>
    <pre class="plain-text" dir="ltr"><code>{{ code }}</code></pre>
  </figure>
</template>

<style scoped>
figcaption {
  padding: 4px 6px 0 16px;
}

pre {
  padding: 0 16px 14px;
}
</style>
