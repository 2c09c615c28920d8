<script setup lang="ts">
// Asks, follows the run, and holds its result for review. A model's text is only ever plain text here,
// since the settings window shows this dialog too.

import { Check, Lock, RotateCw, Sparkles, X } from "@lucide/vue";
import { computed, onMounted, onUnmounted, ref, shallowRef, useTemplateRef, watch } from "vue";
import CalloutBox from "../common/components/CalloutBox.vue";
import CopyButton from "../common/components/CopyButton.vue";
import CoreText from "../common/components/CoreText.vue";
import IconButton from "../common/components/IconButton.vue";
import LoadingRows from "../common/components/LoadingRows.vue";
import ProblemNote from "../common/components/ProblemNote.vue";
import { createTask } from "../common/requests";
import { formatCost } from "../common/sats";
import { everyday, openSettings } from "../common/shell";
import type { Applied, ChatId, Input, SkillInfo, SkillRunView } from "../protocol";
import { isFrom, type Point, points } from "./dialog";
import { useRun } from "./follow";
import RequestBox from "./RequestBox.vue";
import ResultPreview from "./ResultPreview.vue";
import { asText, editedRows, forgetEdits, isEdited } from "./rows";
import RunProgress from "./RunProgress.vue";

const { point = undefined, run = undefined } = defineProps<{ point?: Point; run?: ChatId }>();
const emit = defineEmits<{ close: [] }>();

const IS_IN_SETTINGS = location.pathname === "/settings.html";

const dialog = useTemplateRef("dialog");
const id = ref(run);
const { view, problem: lost, reload } = useRun(id);
const pointsSkill = shallowRef<SkillInfo>();
const isFreeForm = ref(false);
const text = ref("");
const applied = shallowRef<Applied>();
const opening = createTask();
const task = createTask();

const skill = computed(() => (view.value ? view.value.run.skill : isFreeForm.value ? null : pointsSkill.value));
const origin = computed(() => view.value?.run.origin ?? point?.origin);
const progress = computed(() => view.value?.run.progress);
const isWorking = computed(() => progress.value?.state === "working");
const isDone = computed(() => applied.value?.outcome === "ok");
const action = computed(() => skill.value?.action ?? "copy");
const rows = computed(() => (view.value ? editedRows(view.value) : []));
const copyable = computed(() => asText(view.value?.fields ?? [], rows.value));
const failure = computed(() => (progress.value?.state === "failed" ? progress.value.problem : lost.value));
const fill = computed(() => {
  const from = view.value?.run.origin;
  return (point ?? [...points].map((read) => read()).find((other) => from && isFrom(from, other)))?.fill;
});
const byline = computed(() => {
  const by = progress.value?.state === "ready" ? progress.value.by : undefined;
  const model = by?.kind === "model" && `${by.model} (${by.local ? "local" : by.provider})`;
  const cost = by?.kind === "model" && by.cost && formatCost(by.cost);
  const isAboutNode = origin.value?.category ?? (typeof action.value === "object" && "call" in action.value);
  return [origin.value?.view, isAboutNode && origin.value?.node, model, cost].filter(Boolean).join(" · ");
});

/** A help point rejoins its own run, if it has one. */
async function open() {
  if (!point) return;
  const [{ skills }, runs] = await Promise.all([everyday({ type: "skills" }), everyday({ type: "skill_runs" })]);
  pointsSkill.value = skills.find(({ name }) => name === point.skill);
  if (point.fill) id.value ??= runs.find((other) => isFrom(other.origin, point))?.id;
}

function carryOn(input: Input) {
  return task.run(async () => {
    applied.value = undefined;
    if (view.value && input.kind !== "again" && isEdited(view.value)) {
      await everyday({ type: "edit_skill_result", run: view.value.run.id, rows: rows.value });
    }
    if (id.value) await everyday({ type: "continue_skill_run", run: id.value, input });
    reload();
  });
}

async function start({ skill, origin, fields }: Point) {
  const wanted = isFreeForm.value ? null : skill;
  id.value = await everyday({ type: "start_skill_run", skill: wanted, origin, fields, text: text.value });
}

async function send() {
  const sent = !id.value && point ? task.run(() => start(point)) : carryOn({ kind: "text", text: text.value });
  if (await sent) text.value = "";
}

async function apply(run: ChatId) {
  if (action.value === "copy") await navigator.clipboard.writeText(copyable.value);
  const result = await everyday({ type: "apply_skill_run", run, rows: rows.value });
  if (result.outcome !== "ok") reload();
  else forgetEdits(run);
  if (action.value === "fill") fill.value?.(result.filled);
  if (result.receipts.length) applied.value = result;
  else close();
}

async function openCategory({ closed, request }: SkillRunView) {
  if (
    !closed ||
    !(await task.run(() =>
      everyday({ type: "open_category", node: closed.node, category: closed.category, access: closed.needs }),
    ))
  )
    return;
  // A run that is withheld shows no request, and needs no redo.
  if (request) await carryOn({ kind: "again" });
  else reload();
}

async function dismiss(run: ChatId) {
  await everyday({ type: "delete_chat", chat: run });
  forgetEdits(run);
  close();
}

const withRun = (work: (run: ChatId) => Promise<unknown>) => task.run(async () => id.value && work(id.value));
const stop = () => withRun((chat) => everyday({ type: "stop", chat }));

function close() {
  dialog.value?.close();
  emit("close");
}

// To be pointed at, the rest of the window must take clicks.
const isPointing = computed(() => progress.value?.state === "asking" && progress.value.question.kind === "item");
const hasOwnBox = computed(() => progress.value?.state === "asking" && !progress.value.question.options.length);

function show() {
  dialog.value?.close();
  if (isPointing.value) dialog.value?.show();
  else dialog.value?.showModal();
}

void opening.run(open);
watch(isPointing, show);
onMounted(show);
onUnmounted(() => id.value && everyday({ type: "leave_skill_run", run: id.value }));
</script>

<template>
  <dialog
    ref="dialog"
    class="popup"
    :class="{ aside: isPointing }"
    aria-labelledby="skill-title"
    :data-state="isDone ? 'applied' : (progress?.state ?? 'new')"
    @cancel.prevent="close"
    @keydown.esc.prevent="close"
  >
    <header class="row">
      <span class="emblem" data-tone="accent"><Sparkles /></span>
      <div class="grow">
        <h2 id="skill-title" class="truncate">{{ skill?.title ?? "Ask about this" }}</h2>
        <p class="caption truncate">{{ byline }}</p>
      </div>
      <IconButton :icon="X" :label="isWorking ? 'Close, and let it go on' : 'Close'" @click="close" />
    </header>

    <div class="stack body">
      <LoadingRows v-if="opening.busy || (id && !view && !lost)" :count="2" :height="18" />
      <p v-else-if="!id" class="soft">
        {{ skill?.description ?? "Ask anything about this view, or about Skerry." }}
        <button v-if="pointsSkill" class="text-button" @click="isFreeForm = !isFreeForm">
          {{ isFreeForm ? pointsSkill.title : "Just ask instead" }}
        </button>
      </p>
      <RunProgress v-if="view && !isDone" :view @answer="carryOn" />
      <CalloutBox v-if="view?.closed && !isWorking && !isDone" tone="warning" :icon="Lock">
        The {{ view.closed.category }} category on {{ view.closed.node }} is closed{{
          view.closed.needs === "cloud" ? " to this model" : ""
        }}.
        <template #action>
          <button class="button small" @click="openCategory(view)">Open and carry on</button>
        </template>
      </CalloutBox>
      <CalloutBox
        v-if="failure && !(view?.closed && failure.code === 'closed')"
        :tone="failure.code === 'cancelled' ? 'neutral' : 'bad'"
      >
        <CoreText :text="failure.message" />
        <template v-if="!IS_IN_SETTINGS && failure.code === 'model'" #action>
          <button class="button small" @click="openSettings('model')">Models</button>
        </template>
      </CalloutBox>
      <CalloutBox
        v-if="applied"
        class="receipts"
        :tone="isDone ? 'neutral' : 'warning'"
        :icon="isDone ? Check : undefined"
      >
        <p v-for="(receipt, index) in applied.receipts" :key="index"><CoreText :text="receipt" /></p>
      </CalloutBox>
      <ResultPreview
        v-if="view && rows.length && !isDone"
        :model-value="rows"
        :fields="view.fields"
        :disabled="isWorking || task.busy"
        :code="typeof action === 'object' && 'save' in action && action.save === 'skill'"
      />
      <p v-if="rows.length && action === 'fill' && !fill" class="caption">
        This can be filled in only where a form's help button asked for it, with that form open. You can copy it.
      </p>
    </div>

    <footer class="stack">
      <ProblemNote :problem="opening.problem ?? task.problem" />
      <RequestBox
        v-if="!isDone && !hasOwnBox"
        v-model="text"
        :placeholder="id ? 'Ask for a change, or say more' : skill?.placeholder || 'What would you like?'"
        :working="isWorking"
        @send="send"
        @stop="stop"
      />
      <div v-if="isDone" class="row buttons">
        <span class="grow" /><button class="button" @click="close">Done</button>
      </div>
      <div v-else-if="view" class="row buttons">
        <button class="button quiet" :disabled="task.busy" @click="withRun(dismiss)">Dismiss</button>
        <span class="grow caption truncate">{{ isWorking ? "It goes on if you close this." : "" }}</span>
        <template v-if="!isWorking && progress?.state !== 'asking'">
          <CopyButton v-if="rows.length && action !== 'copy'" :text="copyable" />
          <button class="button" :disabled="task.busy" @click="carryOn({ kind: 'again' })"><RotateCw />Redo</button>
          <button
            v-if="rows.length"
            class="button primary"
            :disabled="task.busy || (action === 'fill' && !fill)"
            @click="withRun(apply)"
          >
            {{ action === "copy" ? "Copy" : action === "fill" ? "Fill in" : "Apply" }}
          </button>
        </template>
      </div>
    </footer>
  </dialog>
</template>

<style scoped>
dialog[open] {
  display: flex;
  flex-direction: column;
  width: 600px;
  max-width: calc(100vw - 32px);
  max-height: calc(100vh - 2 * min(10vh, 72px));
  margin: min(10vh, 72px) auto auto;
  padding: 0;
  border-radius: var(--radius-large);
  outline: none;
}

dialog.aside {
  position: fixed;
  inset: auto auto 16px 16px;
  z-index: 5;
  width: 380px;
}

dialog::backdrop {
  background: #00000073;
}

header {
  gap: 12px;
  padding: 18px 16px 12px 22px;
}

h2 {
  font-size: 15.5px;
}

.body {
  gap: 10px;
  min-height: 0;
  padding: 4px 22px 6px;
  overflow-y: auto;
}

footer {
  gap: 10px;
  padding: 10px 22px 20px;
}

.buttons .quiet {
  margin-left: -10px;
}
</style>
