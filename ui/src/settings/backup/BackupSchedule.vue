<script setup lang="ts">
import { computed } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { formatMoment } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { manage, pickFolder } from "../../common/shell";
import type { BackupPeriod, BackupSchedule } from "../../protocol";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { onChange } from "../state";
import WrittenFile from "./WrittenFile.vue";

const USUAL_KEEP = 7;
const PERIODS: { value: BackupPeriod | "off"; label: string }[] = [
  { value: "off", label: "Off" },
  { value: "day", label: "Daily" },
  { value: "week", label: "Weekly" },
];

const backups = createQuery(() => manage({ type: "backups" }));
const [changing, backingUp] = [createTask(), createTask()];
const schedule = computed(() => backups.data?.schedule);

/** With no `folder`, it asks for one. */
function change(every: BackupPeriod, keep: number, known?: string) {
  void changing.run(async () => {
    const folder = known ?? (await pickFolder());
    if (folder) await manage({ type: "schedule_backups", schedule: { folder, every, keep } });
  });
}

function choosePeriod(every: BackupPeriod | "off") {
  if (every === "off") void changing.run(() => manage({ type: "schedule_backups", schedule: null }));
  else change(every, schedule.value?.keep ?? USUAL_KEEP, schedule.value?.folder);
}

function setKeep({ every, folder }: BackupSchedule, { target }: Event) {
  const field = target as HTMLInputElement;
  if (field.reportValidity()) change(every, field.valueAsNumber, folder);
}

const backUp = () => backingUp.run(() => manage({ type: "back_up_now" }));

void backups.reload();
onChange(backups.reload);
</script>

<template>
  <QueryView v-slot="{ data }" :query="backups" failed-title="The schedule did not load" :rows="{ count: 1 }">
    <CalloutBox v-if="data.failure" tone="bad">
      <strong>The last backup failed</strong> · {{ formatMoment(data.failure.at) }}
      <p><CoreText :text="data.failure.problem.message" /> Skerry tries again every hour.</p>
    </CalloutBox>
    <ul class="panel list" aria-label="Schedule">
      <li class="row">
        <div class="grow">
          <h2>Scheduled backups</h2>
          <p class="caption">While Skerry runs. One that was missed is made soon after.</p>
        </div>
        <SegmentedChoice
          label="Scheduled backups"
          :options="PERIODS"
          :chosen="schedule?.every ?? 'off'"
          @choose="choosePeriod"
        />
      </li>
      <template v-if="schedule">
        <li class="row">
          <div class="grow">
            <h3>Folder</h3>
            <p class="caption">{{ schedule.folder }}</p>
          </div>
          <button class="button small" @click="change(schedule.every, schedule.keep)">Change…</button>
        </li>
        <li class="row">
          <label for="keep" class="grow">
            <strong>Backups to keep</strong>
            <span class="caption">The schedule deletes its older ones, and no other file.</span>
          </label>
          <input
            id="keep"
            class="input numeric"
            type="number"
            min="1"
            max="100"
            required
            :value="schedule.keep"
            @change="setKeep(schedule, $event)"
          />
        </li>
        <li class="row">
          <WrittenFile v-if="data.made[0]" class="grow" :file="data.made[0]" />
          <button class="button small" @click="backUp">{{ backingUp.busy ? "Backing up…" : "Back up now" }}</button>
        </li>
      </template>
    </ul>
    <ProblemNote :problem="changing.problem ?? (data.failure ? undefined : backingUp.problem)" />
  </QueryView>
</template>

<style scoped>
label {
  display: grid;
}

#keep {
  width: 76px;
  height: 32px;
}
</style>
