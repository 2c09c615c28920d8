<script setup lang="ts">
import CopyButton from "../../common/components/CopyButton.vue";

defineProps<{ installed: boolean }>();

const DOWNLOAD = "https://ollama.com/download";
const PULL = "ollama pull qwen3:4b";
</script>

<template>
  <h2 class="subheading">Get a model that runs on this computer</h2>
  <ol class="panel list">
    <li v-if="!installed" class="row">
      <span class="grow">Install Ollama, which is free, and start it.</span>
      <code class="soft">{{ DOWNLOAD }}</code>
      <CopyButton :text="DOWNLOAD" label="Copy the address" />
    </li>
    <li class="row">
      <span class="grow">In a terminal, fetch a model that can use tools.</span>
      <code class="soft">{{ PULL }}</code>
      <CopyButton :text="PULL" label="Copy the command" />
    </li>
    <li>That is all: Skerry finds it by itself.</li>
  </ol>
</template>
