<script setup lang="ts">
import { computed } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { formatTime } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { desktop, manage } from "../../common/shell";
import type { DesktopChange, WatchSettings } from "../../protocol";
import OnOff from "../parts/OnOff.vue";
import ShortcutRecorder from "../parts/ShortcutRecorder.vue";
import { onChange } from "../state";

const SNOOZES = [
  { minutes: 60, label: "An hour" },
  { minutes: 8 * 60, label: "8 hours" },
  { minutes: 24 * 60, label: "A day" },
];

const shell = createQuery(() => desktop(null));
const watching = createQuery(() => manage({ type: "watching" }));
const [changingShell, changingWatch] = [createTask(), createTask()];

const reload = () => Promise.all([shell.reload(), watching.reload()]);
const both = computed(() => ({
  data: shell.data && watching.data && { shell: shell.data, watching: watching.data },
  problem: shell.problem ?? watching.problem,
  reload,
}));
const change = (change: DesktopChange) => changingShell.run(() => desktop(change).then(shell.reload));
const snooze = (minutes: number) => changingWatch.run(() => manage({ type: "snooze", minutes }));

function setWatch(changed: Partial<WatchSettings>) {
  const settings = watching.data && { ...watching.data.settings, ...changed };
  if (settings) void changingWatch.run(() => manage({ type: "set_watch", settings }));
}

function setThreshold({ target }: Event) {
  const field = target as HTMLInputElement;
  if (field.reportValidity()) setWatch({ disk_percent: field.valueAsNumber });
}

void reload();
onChange(reload);
</script>

<template>
  <QueryView v-slot="{ data }" :query="both" failed-title="These settings did not load" :rows="{ count: 4 }">
    <CalloutBox v-if="!data.shell.has_tray" tone="neutral">
      This desktop has no tray, so closing the main window quits Skerry.
    </CalloutBox>
    <ul class="panel list">
      <li class="row">
        <div class="grow">
          <h2>Quick ask</h2>
          <p class="caption">
            <CoreText
              :text="data.shell.shortcut_trouble ?? 'Opens from any program. So does `skerry-desktop --quick`.'"
            />
          </p>
        </div>
        <ShortcutRecorder :keys="data.shell.shortcut" @choose="change({ type: 'shortcut', keys: $event })" />
      </li>
      <li class="row">
        <div class="grow">
          <h2>Start at login</h2>
          <p v-if="data.shell.has_tray" class="caption">In the tray, with no window.</p>
        </div>
        <OnOff
          label="Start at login"
          :on="data.shell.starts_at_login"
          @change="change({ type: 'start_at_login', on: $event })"
        />
      </li>
    </ul>
    <ProblemNote :problem="changingShell.problem" />

    <h2 class="subheading">Watching</h2>
    <CalloutBox v-if="!data.watching.running" tone="neutral">
      Nothing is watched, because this desktop has neither a tray nor notifications.
    </CalloutBox>
    <ul class="panel list">
      <li class="row">
        <div class="grow">
          <h3>Notifications</h3>
          <p class="caption">Once for a problem and once for its recovery. Open categories only.</p>
        </div>
        <OnOff label="Notifications" :on="data.watching.settings.notify" @change="setWatch({ notify: $event })" />
      </li>
      <li v-if="data.watching.settings.notify" class="row">
        <template v-if="data.watching.snoozed_until">
          <h3 class="grow">Snoozed until {{ formatTime(data.watching.snoozed_until) }}</h3>
          <button class="button small" @click="snooze(0)">End the snooze</button>
        </template>
        <template v-else>
          <h3 class="grow">Snooze for</h3>
          <button v-for="{ minutes, label } in SNOOZES" :key="minutes" class="button small" @click="snooze(minutes)">
            {{ label }}
          </button>
        </template>
      </li>
      <li class="row">
        <label for="threshold" class="grow"><strong>Warn when a disk is this full</strong></label>
        <input
          id="threshold"
          class="input numeric"
          type="number"
          min="50"
          max="99"
          required
          :value="data.watching.settings.disk_percent"
          @change="setThreshold"
        />%
      </li>
    </ul>
    <ProblemNote :problem="changingWatch.problem" />
    <ul v-if="data.watching.nodes.length" class="panel list" aria-label="Watched nodes">
      <li v-for="{ node, status, incidents } in data.watching.nodes" :key="node" class="row">
        <div class="grow">
          <h3>{{ node }}</h3>
          <p v-for="({ title, detail }, index) in incidents" :key="index" class="caption">
            {{ title }}. <CoreText :text="detail" />
          </p>
        </div>
        <StatusBadge :badge="status" />
      </li>
    </ul>
  </QueryView>
</template>

<style scoped>
#threshold {
  width: 76px;
  height: 32px;
}
</style>
