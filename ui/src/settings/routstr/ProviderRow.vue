<script setup lang="ts">
import { Pin, PinOff } from "@lucide/vue";
import { computed, ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { plural } from "../../common/format";
import { formatRoughMsat } from "../../common/sats";
import type { Badge, Review, RoutstrChange, RoutstrProvider, ToolUse } from "../../protocol";
import SecondThought from "../parts/SecondThought.vue";

const { provider } = defineProps<{ provider: RoutstrProvider; first: boolean }>();
const emit = defineEmits<{ change: [change: RoutstrChange] }>();

const REVIEWS: Record<Review, Badge> = {
  good: { text: "Reviewed", tone: "good" },
  unreviewed: { text: "Unreviewed", tone: "neutral" },
  bad: { text: "Avoid", tone: "bad" },
};
const TOOLS: Record<ToolUse, string> = { known: "Calls tools", untried: "Tools unknown", refused: "Chat only" };

const asking = ref(false);
const note = computed(() => {
  const { obstacle, review, mints } = provider;
  const warning = obstacle ?? (review === "bad" && "Its reviewer says to avoid it.");
  const takes = mints.length && `Takes ${mints.join(", ")} as ${mints.length === 1 ? "its mint" : "mints"}.`;
  return [warning, takes].filter(Boolean).join(" ");
});

function pin() {
  asking.value = false;
  emit("change", { change: "pin", address: provider.address, typed: false });
}

function toggle() {
  if (provider.pinned) emit("change", { change: "unpin", address: provider.address });
  else if (provider.review === "good") pin();
  else asking.value = true;
}
</script>

<template>
  <tbody :class="{ first, unused: provider.obstacle }">
    <tr>
      <th scope="row">
        <div class="row wrap name">
          <h3 class="truncate">{{ provider.name }}</h3>
          <StatusBadge
            class="review"
            :badge="provider.pinned ? { text: 'Pinned', tone: 'busy' } : REVIEWS[provider.review]"
          />
        </div>
        <p class="caption address">{{ provider.address }}</p>
      </th>
      <td>
        <template v-if="provider.choice">
          <p class="truncate" :title="provider.choice.id">{{ provider.choice.id }}</p>
          <p class="caption truncate">
            {{ TOOLS[provider.choice.tools] }} · {{ plural(provider.models.length, "model") }}
          </p>
        </template>
      </td>
      <td class="price">{{ provider.choice ? formatRoughMsat(provider.choice.question_msat) : "–" }}</td>
      <td class="pin">
        <IconButton
          :icon="provider.pinned ? PinOff : Pin"
          :label="`${provider.pinned ? 'Unpin' : 'Pin'} ${provider.name}`"
          @click="toggle"
        />
      </td>
    </tr>
    <tr v-if="asking || note">
      <td colspan="4" class="note">
        <SecondThought v-if="asking" verb="Pin it" @agree="pin" @cancel="asking = false">
          <strong>{{ provider.review === "bad" ? "Its reviewer says to avoid it." : "Nobody vouches for it." }}</strong>
          It will be sent your chats, and could keep a deposit.
        </SecondThought>
        <p v-else class="caption">{{ note }}</p>
      </td>
    </tr>
  </tbody>
</template>

<style scoped>
tbody {
  border-top: 1px solid var(--line);
  font-size: 13.5px;
}

th,
td {
  padding: 10px 0 10px 16px;
  font-weight: 400;
  text-align: left;
}

.name {
  row-gap: 2px;
}

.review {
  flex: none;
}

/* Never cut short, since its end says whose it is. */
.address {
  overflow-wrap: anywhere;
}

.price {
  padding-left: 0;
  font-variant-numeric: tabular-nums;
  font-weight: 600;
  text-align: right;
}

.first .price {
  color: var(--accent-text);
}

.unused td {
  color: var(--text-soft);
  font-weight: 400;
}

.pin {
  padding-left: 10px;
}

.note {
  padding: 0 16px 10px;
}

.note > p {
  margin-top: -8px;
  overflow-wrap: anywhere;
}
</style>
