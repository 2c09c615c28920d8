<script setup lang="ts">
import { useWindowFocus } from "@vueuse/core";
import { computed, ref, watch } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import QueryView from "../../common/components/QueryView.vue";
import { plural } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import SecondThought from "../parts/SecondThought.vue";
import SegmentedChoice from "../parts/SegmentedChoice.vue";
import { onChange } from "../state";
import BinRow from "./BinRow.vue";
import RenamedChats from "./RenamedChats.vue";

const USUAL_DAYS = [7, 30, 90, 365];
const FOREVER = "forever";

const limit = ref(5);
const history = createQuery(() => manage({ type: "history", limit: limit.value }));
const changing = createTask();
/** The listing that the owner is being asked about. What is deleted after it stays in the bin. */
const toEmpty = ref<{ in_bin: number; as_of: number }>();

// The command line may have set any number of days.
const spans = computed(() => [
  ...[...new Set([...USUAL_DAYS, history.data?.keep_days ?? 7])]
    .sort((a, b) => a - b)
    .map((days) => ({ value: String(days), label: days === 365 ? "A year" : plural(days, "day") })),
  { value: FOREVER, label: "Forever" },
]);

function keepFor(span: string) {
  return changing.run(() => manage({ type: "set_retention", days: span === FOREVER ? null : Number(span) }));
}

function empty(as_of: number) {
  toEmpty.value = undefined;
  return changing.run(() => manage({ type: "empty_bin", as_of }));
}

// Things are deleted in another window, which this one does not hear of.
watch([useWindowFocus(), limit], history.reload, { immediate: true });
onChange(history.reload);
</script>

<template>
  <QueryView v-slot="{ data }" :query="history" failed-title="The history did not load" :rows="{ count: 2 }">
    <h2 class="subheading">History</h2>
    <ul class="panel list">
      <li class="row wrap">
        <div class="grow about">
          <h3>Keep chats for</h3>
          <p class="caption">One that is unused for longer goes to the bin.</p>
        </div>
        <SegmentedChoice
          label="Keep chats for"
          :options="spans"
          :chosen="String(data.keep_days ?? FOREVER)"
          @choose="keepFor"
        />
      </li>
    </ul>
    <div class="row subheading">
      <h2 class="grow">Bin</h2>
      <button class="text-button" :disabled="changing.busy" @click="toEmpty = data">Empty the bin…</button>
    </div>
    <SecondThought v-if="toEmpty" verb="Empty it" @agree="empty(toEmpty.as_of)" @cancel="toEmpty = undefined">
      <strong>{{ toEmpty.in_bin ? `Delete ${plural(toEmpty.in_bin, "item")} for good?` : "Empty it anyway?" }}</strong>
      Earlier versions of notes and playlists, former titles and snapshots go too. Earlier backups keep their copy.
    </SecondThought>
    <ProblemNote :problem="changing.problem" />
    <ul class="panel list" aria-label="Bin">
      <BinRow v-for="binned in data.bin" :key="JSON.stringify(binned.item)" :binned @changed="history.reload" />
      <li v-if="data.in_bin > limit">
        <button class="text-button" @click="limit += 50">Show more of {{ plural(data.in_bin, "item") }}</button>
      </li>
      <li v-if="!data.in_bin" class="caption">
        The bin is empty. A chat, note or playlist that you delete waits here for 30 days.
      </li>
    </ul>
    <RenamedChats />
  </QueryView>
</template>

<style scoped>
.about {
  flex-basis: 200px;
}
</style>
