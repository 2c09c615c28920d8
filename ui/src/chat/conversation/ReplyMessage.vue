<script setup lang="ts">
import { RotateCw, Zap } from "@lucide/vue";
import { computed } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CopyButton from "../../common/components/CopyButton.vue";
import CoreText from "../../common/components/CoreText.vue";
import IconButton from "../../common/components/IconButton.vue";
import { formatTime } from "../../common/format";
import { whereabouts } from "../../common/models";
import { formatCost } from "../../common/sats";
import type { Message, Outcome } from "../../protocol";
import { retry } from "../state/actions";
import ModelText from "./ModelText.vue";
import OutcomeIcon from "./OutcomeIcon.vue";

const { reply } = defineProps<{
  reply: Extract<Message, { role: "reply" }>;
  echo: boolean;
  outcome: Outcome | null;
  last: boolean;
}>();

const author = computed(() => {
  if (reply.by.kind === "instant") return { icon: Zap, name: "Instant" };
  const { local, model, provider, cost } = reply.by;
  const { icon, badge } = whereabouts(provider, local);
  return {
    icon,
    name: `${badge.text} · ${model}${local ? "" : ` via ${provider}`}`,
    cost: cost && formatCost(cost),
  };
});
</script>

<template>
  <div class="reply" :class="{ last, echo }">
    <template v-if="!echo">
      <ModelText v-if="reply.by.kind === 'model'" :text="reply.text" />
      <p v-else class="row">
        <OutcomeIcon v-if="outcome && outcome !== 'ok'" :outcome />
        <span class="plain-text"><CoreText :text="reply.text" /></span>
      </p>
    </template>
    <CalloutBox v-if="reply.notice" class="notice" tone="warning">
      <strong>{{ reply.notice }}</strong>
    </CalloutBox>
    <footer class="row caption">
      <component :is="author.icon" class="author" />
      <span class="truncate">{{ author.name }}</span>
      <span v-if="author.cost" class="truncate">· {{ author.cost }}</span>
      <span v-if="reply.partial" class="partial" data-tone="warning">· Unfinished</span>
      <span class="row extras">
        <CopyButton :text="reply.text" />
        <IconButton v-if="last" :icon="RotateCw" label="Retry" @click="retry" />
        <time>{{ formatTime(reply.at) }}</time>
      </span>
    </footer>
  </div>
</template>

<style scoped>
.echo {
  margin-top: -6px;
}

.notice {
  margin: 10px 0 4px;
}

footer {
  gap: 5px;
  font-size: 12px;
  white-space: nowrap;
}

.author {
  width: 12px;
}

.partial {
  color: var(--tone-text);
}

.extras {
  gap: 0;
}

.extras :deep(.lucide) {
  width: 14px;
}

/* Hidden by colour, not removed, so that the keyboard still reaches the buttons. */
.reply:not(:hover, :focus-within, .last) .extras > *,
.reply:not(:hover, :focus-within) time {
  color: transparent;
}

time {
  margin-left: 6px;
}
</style>
