<script setup lang="ts">
import { RadioTower, RefreshCw, ShieldCheck } from "@lucide/vue";
import { computed, ref } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import IconButton from "../../common/components/IconButton.vue";
import QueryView from "../../common/components/QueryView.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { NodeInfo, RadioChange, RadioReceipt } from "../../protocol";
import OnOff from "../parts/OnOff.vue";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { onChange } from "../state";
import AllowedContacts from "./AllowedContacts.vue";
import RefusedAskers from "./RefusedAskers.vue";

const { node } = defineProps<{ node: NodeInfo }>();

const WHO = [
  { value: "trusted", label: "Trusted only", tone: "good" as const },
  { value: "anyone", label: "Anyone", tone: "warning" as const },
];

const radio = createQuery(() => manage({ type: "radio_assistant", node: node.name }));
const changing = createTask();
const receipt = ref<RadioReceipt>();

const opened = computed(() => node.grants.filter(({ category }) => radio.data?.categories?.includes(category)));
const news = computed(() => {
  if (changing.busy) return { tone: "neutral", text: "Waiting for your answer, and then for the node." } as const;
  if (changing.problem) {
    return { tone: changing.problem.code === "declined" ? "neutral" : "bad", text: changing.problem.message } as const;
  }
  const tones = { done: "neutral", working: "neutral", unverified: "warning", failed: "bad" } as const;
  return receipt.value && { tone: tones[receipt.value.state], text: receipt.value.detail };
});

function change(change: RadioChange) {
  void changing.run(async () => {
    try {
      receipt.value = await manage({ type: "change_radio_assistant", node: node.name, change });
    } finally {
      await radio.reload();
    }
  });
}

void radio.reload();
onChange(radio.reload);
</script>

<template>
  <QueryView v-slot="{ data }" :query="radio" failed-title="The radio assistant did not load" framed>
    <ul class="panel list" aria-label="Controls">
      <li class="row">
        <span class="emblem" :data-tone="data.enabled ? 'accent' : 'neutral'"><RadioTower /></span>
        <div class="grow">
          <h3>Answer over the radio</h3>
          <p class="caption">
            {{ node.name }} replies to messages that start with <code>!ai</code
            ><template v-if="data.backend"
              >, using <bdi>{{ data.backend }}</bdi></template
            >.
          </p>
        </div>
        <OnOff label="Answer over the radio" :on="data.enabled" @change="change({ kind: 'enabled', on: $event })" />
      </li>
      <li class="row">
        <span class="emblem" :data-tone="data.trusted_only ? 'accent' : 'warning'"><ShieldCheck /></span>
        <div class="grow">
          <h3>Who may ask</h3>
          <p class="caption">
            {{
              data.trusted_only
                ? "Trusted federation nodes, and the contacts below."
                : "Anyone in radio range whom the node has not blocked."
            }}
          </p>
        </div>
        <SegmentedChoice
          label="Who may ask"
          :options="WHO"
          :chosen="data.trusted_only ? 'trusted' : 'anyone'"
          @choose="change({ kind: 'trusted_only', on: $event === 'trusted' })"
        />
      </li>
    </ul>

    <section class="stack" aria-label="Open to it">
      <div class="subheading">
        <h2>What the node opens to it</h2>
        <p class="caption">Set in the node’s dashboard, apart from Skerry’s own access.</p>
      </div>
      <div v-if="opened.length" class="row wrap">
        <StatusBadge v-for="{ title } in opened" :key="title" :badge="{ text: title, tone: 'warning' }" />
      </div>
      <p v-else class="soft">{{ data.categories ? "Nothing." : "The node does not say." }}</p>
    </section>

    <section class="stack" aria-label="Allowed contacts">
      <div class="subheading">
        <h2>Allowed contacts</h2>
        <p class="caption">Always answered, even when a question is not signed.</p>
      </div>
      <AllowedContacts :contacts="data.allowed" @change="change" />
    </section>

    <section class="stack" aria-label="Refused">
      <div class="row subheading">
        <div class="grow">
          <h2>Refused lately</h2>
          <p class="caption">A log, not a block list. A peer picks its own name, so check its key with its owner.</p>
        </div>
        <IconButton :icon="RefreshCw" label="Read again" @click="radio.reload" />
      </div>
      <RefusedAskers :radio="data" @change="change" />
    </section>
  </QueryView>
  <div class="news" aria-live="polite">
    <CalloutBox v-if="news" :tone="news.tone"><CoreText :text="news.text" /></CalloutBox>
  </div>
</template>

<style scoped>
/* In view wherever on the page the change was made. */
.news {
  position: sticky;
  bottom: 12px;
  border-radius: 14px;
  background: var(--base);
}
</style>
