<script setup lang="ts">
import CalloutBox from "../../common/components/CalloutBox.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import FingerprintText from "./FingerprintText.vue";

const { name } = defineProps<{ name: string }>();

const certificates = createQuery(() => manage({ type: "certificates", node: name }));
const trusting = createTask();

async function trust(fingerprint: string) {
  if (!(await trusting.run(() => manage({ type: "trust_certificate", node: name, fingerprint }))))
    await certificates.reload();
}

void certificates.reload();
</script>

<template>
  <CalloutBox tone="bad">
    <strong>This node shows a different certificate.</strong>
    That is expected after you rename it or renew its certificate. If you did neither, someone may be posing as it.
  </CalloutBox>
  <ProblemNote :problem="certificates.problem ?? trusting.problem" />
  <template v-if="certificates.data">
    <FingerprintText label="Pinned until now" :fingerprint="certificates.data.pinned" />
    <FingerprintText label="Shown now" :fingerprint="certificates.data.presented" />
    <div class="row">
      <button class="button small danger" :disabled="trusting.busy" @click="trust(certificates.data.presented)">
        Trust the new certificate
      </button>
    </div>
  </template>
  <div v-else-if="certificates.problem" class="row">
    <button class="button small" @click="certificates.reload">Try again</button>
  </div>
  <LoadingRows v-else :count="2" :height="36" />
</template>
