<script setup lang="ts">
import { reactive, watch } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import type { RoutstrChange, RoutstrSettings } from "../../protocol";

const { settings, change } = defineProps<{
  settings: RoutstrSettings;
  change: (change: RoutstrChange) => Promise<void>;
}>();

const typed = reactive({ relays: "", reviewers: "" });
const saving = createTask();
const words = (text: string) => text.split(/[\s,]+/).filter(Boolean);

function show() {
  Object.assign(typed, { relays: settings.relays.join("\n"), reviewers: settings.reviewers.join("\n") });
}

async function save() {
  const [relays, reviewers] = [words(typed.relays), words(typed.reviewers)];
  const saved = await saving.run(async () => {
    await change({ change: "reviewers", reviewers });
    await change({ change: "relays", relays });
  });
  if (saved) show();
}

show();
// Not while saving, or a mistyped relay would be wiped before it could be mended.
watch(
  () => [...settings.relays, ...settings.reviewers].join(),
  () => saving.busy || show(),
);
</script>

<template>
  <form class="panel stack padded subheading" aria-label="Where providers are found" @submit.prevent="save">
    <h2>Where providers are found</h2>
    <label class="field">
      Nostr relays
      <textarea v-model="typed.relays" name="relays" class="input" rows="4" spellcheck="false" />
    </label>
    <label class="field">
      Whose reviews count
      <textarea v-model="typed.reviewers" name="reviewers" class="input" rows="2" spellcheck="false" />
    </label>
    <ProblemNote :problem="saving.problem" />
    <div class="row">
      <p class="caption grow">
        One a line. An empty list brings back the usual. For Tor, and providers’ onions, set a SOCKS proxy in Privacy.
      </p>
      <button class="button" :disabled="saving.busy">Save</button>
    </div>
  </form>
</template>

<style scoped>
textarea {
  height: auto;
  padding: 8px 12px;
  font-size: 13px;
  resize: none;
}
</style>
