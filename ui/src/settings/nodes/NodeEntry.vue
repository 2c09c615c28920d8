<script setup lang="ts">
import { Trash2 } from "@lucide/vue";
import { ref } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import IconButton from "../../common/components/IconButton.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { LINK_BADGES, NODE_ICONS } from "../../common/nodes";
import { manage } from "../../common/shell";
import type { Login, NodeDetails } from "../../protocol";
import AddressesForm from "./AddressesForm.vue";
import CertificateReview from "./CertificateReview.vue";
import FingerprintText from "./FingerprintText.vue";
import LoginForm from "./LoginForm.vue";
import MoveReview from "./MoveReview.vue";
import RemoveNode from "./RemoveNode.vue";

const { node } = defineProps<{ node: NodeDetails }>();

const doing = ref<"sign_in" | "addresses" | "remove">();

async function signIn(login: Login) {
  await manage({ type: "sign_in", node: node.name, login });
  doing.value = undefined;
}
</script>

<template>
  <section class="panel" :aria-label="node.name">
    <header class="row padded">
      <span class="emblem" :data-tone="node.current ? 'accent' : 'neutral'"
        ><component :is="NODE_ICONS[node.kind]"
      /></span>
      <div class="grow">
        <h2>{{ node.name }} <span v-if="node.current" class="caption">Current</span></h2>
        <p class="caption">{{ node.url ?? "This computer’s own figures, and its Podman or Docker containers." }}</p>
      </div>
      <StatusBadge :badge="LINK_BADGES[node.link]" />
      <IconButton
        v-if="node.kind === 'archipelago'"
        :icon="Trash2"
        :label="`Remove ${node.name}`"
        @click="doing = 'remove'"
      />
    </header>
    <div v-if="node.kind === 'archipelago'" class="stack padded body" @keydown.esc="doing = undefined">
      <LoginForm v-if="doing === 'sign_in'" :sign-in verb="Sign in" cancel="Cancel" @cancel="doing = undefined" />
      <AddressesForm v-else-if="doing === 'addresses'" :node @close="doing = undefined" />
      <RemoveNode v-else-if="doing === 'remove'" :name="node.name" @cancel="doing = undefined" />
      <template v-else>
        <div v-if="node.addresses.length > 1 || node.proxy">
          <p class="caption">Addresses, in the order tried</p>
          <ol>
            <li v-for="address in node.addresses" :key="address">
              <code>{{ address }}</code>
            </li>
          </ol>
          <p v-if="node.proxy" class="caption">Onions go through {{ node.proxy }}</p>
        </div>
        <MoveReview v-if="node.link === 'moved'" :name="node.name" />
        <CertificateReview v-if="node.link === 'certificate_changed'" :name="node.name" />
        <FingerprintText
          v-else-if="node.fingerprint"
          label="Pinned certificate (SHA-256)"
          :fingerprint="node.fingerprint"
        />
        <p v-else class="caption">Plain HTTP: this connection is not encrypted.</p>
        <CalloutBox v-if="node.link === 'offline'" tone="warning">
          It is not answering. Check that it is on, and that this computer is on its network or VPN. Skerry keeps
          trying.
        </CalloutBox>
        <CalloutBox v-if="node.link === 'signed_out'" tone="warning"
          >The node no longer accepts Skerry’s device token.</CalloutBox
        >
        <div class="row">
          <button class="button small" @click="doing = 'addresses'">Edit addresses</button>
          <button
            v-if="node.link !== 'certificate_changed' && node.link !== 'moved'"
            class="button small"
            :class="{ primary: node.link === 'signed_out' }"
            @click="doing = 'sign_in'"
          >
            Sign in again
          </button>
        </div>
      </template>
    </div>
  </section>
</template>

<style scoped>
h2 .caption {
  margin-left: 4px;
  color: var(--accent-text);
  font-size: 12px;
  font-weight: 500;
}

ol {
  padding-left: 20px;
}

.body {
  border-top: 1px solid var(--line);
}
</style>
