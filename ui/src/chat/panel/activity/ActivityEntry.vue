<script setup lang="ts">
import { Ban, ChevronDown, ChevronUp, CircleSlash, History, Sparkles, TimerOff } from "@lucide/vue";
import { computed, ref } from "vue";
import CoreText from "../../../common/components/CoreText.vue";
import { formatTime } from "../../../common/format";
import { everyday } from "../../../common/shell";
import type { Activity, Answer } from "../../../protocol";
import { withheldSentence } from "../../parts/withheld";
import ActionButtons from "../../parts/ActionButtons.vue";
import { type Look, WRITE_LOOKS } from "../../parts/writeStates";
import { showSettings } from "../../state/actions";
import { attempt } from "../../state/toast";

const { entry } = defineProps<{ entry: Activity }>();

const UNSENT: Record<Answer, Look> = {
  approved: { icon: CircleSlash, tone: "neutral", label: "Approved, not sent" },
  applied: { icon: Sparkles, tone: "good", label: "Applied" },
  declined: { icon: Ban, tone: "neutral", label: "Declined" },
  lapsed: { icon: TimerOff, tone: "neutral", label: "Not answered" },
  void: { icon: CircleSlash, tone: "warning", label: "Approval void" },
};

const unfolded = ref(false);
const look = computed(() => (entry.state ? WRITE_LOOKS[entry.state] : UNSENT[entry.answer]));
const byline = computed(() =>
  [entry.wording?.node, entry.wording?.asker, formatTime(entry.at)].filter(Boolean).join(" · "),
);
const hasMore = computed(() => !!entry.wording?.values.length || !!entry.wording?.consequences.length);
const restore = () => attempt(everyday({ type: "restore_snapshot", entry: entry.id }));
</script>

<template>
  <article class="panel" :data-tone="look.tone" :data-answer="entry.answer" :data-state="entry.state">
    <component :is="look.icon" class="sign" :class="{ spin: entry.state === 'working' }" />
    <div class="grow stack">
      <header>
        <div class="row heading">
          <h3 class="grow">{{ entry.wording?.title ?? "A hidden change" }}</h3>
          <strong>{{ entry.state ? `Approved · ${look.label}` : look.label }}</strong>
        </div>
        <p class="caption">{{ byline }}</p>
      </header>
      <p v-if="!entry.wording" class="caption">
        {{ withheldSentence(entry.withheld) }}
        <button class="text-button" @click="showSettings('access')">Review access</button>
      </p>
      <p v-for="(change, index) in entry.wording?.changes" :key="index" class="soft">
        {{ change.what }}: <bdi>{{ change.from }}</bdi> → <bdi class="new">{{ change.to }}</bdi>
      </p>
      <p v-if="entry.detail" class="caption"><CoreText :text="entry.detail" /></p>
      <template v-if="unfolded && entry.wording">
        <div v-for="(value, index) in entry.wording.values" :key="index">
          <p class="caption">{{ value.label }}</p>
          <code class="plain-text value" dir="ltr">{{ value.value }}</code>
        </div>
        <p v-for="warning in entry.wording.consequences" :key="warning" class="soft value">
          <CoreText :text="warning" />
        </p>
      </template>
      <footer v-if="hasMore || entry.undo || entry.restorable" class="row">
        <button v-if="hasMore" class="row caption fold" :aria-expanded="unfolded" @click="unfolded = !unfolded">
          What else was shown<component :is="unfolded ? ChevronUp : ChevronDown" />
        </button>
        <ActionButtons v-if="entry.undo" class="undo" :actions="[entry.undo]" :node="null" />
        <button v-if="entry.restorable" class="button small undo" @click="restore">
          <History />Restore what was before
        </button>
      </footer>
    </div>
  </article>
</template>

<style scoped>
article {
  display: flex;
  gap: 10px;
  padding: 12px 14px;
  font-size: 13px;
}

.sign {
  margin-top: 2px;
  color: var(--tone-text);
}

.stack {
  gap: 5px;
}

.heading {
  align-items: baseline;
}

strong {
  flex: none;
  color: var(--tone-text);
  font-size: 12px;
  font-weight: 500;
}

.new {
  color: var(--text);
  font-weight: 500;
}

.value {
  display: block;
  padding-left: 10px;
  border-left: 2px solid var(--line-strong);
}

.fold {
  gap: 3px;
  border-radius: 4px;
}

.fold:hover {
  color: var(--text);
}

.undo {
  margin-left: auto;
}
</style>
