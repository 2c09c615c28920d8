<script setup lang="ts">
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatMoment } from "../../common/format";
import type { RadioAssistant, RadioChange } from "../../protocol";
import PeerIdentity from "./PeerIdentity.vue";

const { radio } = defineProps<{ radio: RadioAssistant }>();
defineEmits<{ change: [change: RadioChange] }>();

const isAllowed = (key: string) => radio.allowed.some((contact) => contact.key.toLowerCase() === key);
</script>

<template>
  <ul v-if="radio.refused.length" class="panel list">
    <li v-for="({ name, key, at }, index) in radio.refused" :key="index" class="row">
      <PeerIdentity :name :public-key="key">
        <template v-if="at">{{ formatMoment(at) }}</template>
      </PeerIdentity>
      <StatusBadge v-if="key && isAllowed(key)" :badge="{ text: 'Allowed now', tone: 'good' }" />
      <button v-else-if="key" class="button small" @click="$emit('change', { kind: 'allow', key })">Allow</button>
    </li>
  </ul>
  <p v-else class="soft">Nobody.</p>
</template>
