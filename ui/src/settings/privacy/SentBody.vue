<script setup lang="ts">
import { computed, ref } from "vue";
import CopyButton from "../../common/components/CopyButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery } from "../../common/requests";
import { manage } from "../../common/shell";
import SegmentedChoice from "../parts/SegmentedChoice.vue";

const { id } = defineProps<{ id: number }>();

const FORMS = [
  { value: "indented", label: "Indented" },
  { value: "exact", label: "As sent" },
];

const form = ref("indented");
const body = createQuery(() => manage({ type: "departure_body", id }));
const shown = computed(() => spelledOut(form.value === "exact" ? (body.data ?? "") : indented(body.data ?? "")));

function indented(text: string) {
  try {
    return JSON.stringify(JSON.parse(text), null, 2);
  } catch {
    return text;
  }
}

/** An invisible or direction character must not hide what was sent. */
function spelledOut(text: string) {
  return text.replace(/\p{Cf}/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16) ?? ""}}`);
}

void body.reload();
</script>

<template>
  <ProblemNote v-if="body.problem" :problem="body.problem" />
  <LoadingRows v-else-if="body.data === undefined" :count="1" />
  <template v-else>
    <pre class="plain-text" tabindex="0" aria-label="What was sent">{{ shown }}</pre>
    <div class="row">
      <SegmentedChoice label="Form" :options="FORMS" :chosen="form" @choose="form = $event" />
      <CopyButton :text="body.data" label="Copy it as sent" />
    </div>
  </template>
</template>

<style scoped>
pre {
  max-height: 260px;
  padding: 10px 12px;
  overflow-y: auto;
  border-radius: var(--radius-control);
  background: var(--sunken);
}
</style>
