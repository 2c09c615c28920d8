<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from "vue";
import CopyButton from "../../common/components/CopyButton.vue";
import type { NewToken } from "../../protocol";
import SecretText from "../parts/SecretText.vue";

const { made, url } = defineProps<{ made: NewToken; url?: string | null }>();
defineEmits<{ close: [] }>();

const section = useTemplateRef("section");
const mcpSettings = computed(() => {
  const skerry = { command: "skerry", args: ["mcp"], env: { SKERRY_TOKEN: made.token } };
  return JSON.stringify({ mcpServers: { skerry } }, null, 2);
});
const curl = computed(() => `curl -H "Authorization: Bearer ${made.token}" ${url}/api/openapi.json`);

onMounted(() => section.value?.querySelector("button")?.focus());
</script>

<template>
  <section ref="section" class="stack" aria-label="New token">
    <p>
      <strong>Copy the token for {{ made.name }} now.</strong> <span class="soft">Skerry cannot show it again.</span>
    </p>
    <SecretText :text="made.token" />
    <div class="row wrap">
      <span class="row caption">For an MCP client<CopyButton :text="mcpSettings" label="Copy MCP settings" /></span>
      <span v-if="url" class="row caption">For curl<CopyButton :text="curl" label="Copy a curl command" /></span>
      <span class="grow" />
      <button class="button small" @click="$emit('close')">Done</button>
    </div>
  </section>
</template>

<style scoped>
.caption {
  gap: 2px;
}
</style>
