<script setup lang="ts">
import CalloutBox from "../../common/components/CalloutBox.vue";

defineProps<{ exposed: string }>();
const allowed = defineModel<boolean>({ required: true });
</script>

<template>
  <CalloutBox tone="warning">
    <strong>This connection would not be encrypted.</strong>
    Over plain HTTP, anyone on the same network can read {{ exposed }} and take over the node.
    <label class="row consent"><input v-model="allowed" type="checkbox" />I trust this network. Use plain HTTP.</label>
  </CalloutBox>
</template>

<style scoped>
.consent {
  margin-top: 8px;
  font-weight: 500;
}
</style>
