<script setup lang="ts">
import { MessageSquareDashed } from "@lucide/vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
</script>

<template>
  <CalloutBox tone="neutral" :icon="MessageSquareDashed">
    <strong>This chat is temporary.</strong> It ends when you leave it. Changes that you approve are still logged.
  </CalloutBox>
</template>
