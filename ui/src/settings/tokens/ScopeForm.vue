<script setup lang="ts">
import { computed, onMounted, reactive, ref, useTemplateRef } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { type Scope, type TokenInfo, USUAL_CALLS_A_MINUTE } from "../../protocol";
import { vReveal } from "../parts/reveal";
import { nodeChoices, nodes } from "../state";
import ChoiceChips from "./ChoiceChips.vue";

/** With no `token`, it makes one. */
const { token, save } = defineProps<{ token?: TokenInfo; save: (scope: Scope, name: string) => Promise<void> }>();
defineEmits<{ close: [] }>();

const form = useTemplateRef("form");
const name = ref(token?.name ?? "");
const scope = reactive({
  nodes: token?.nodes ?? (nodes.data ?? []).filter((node) => node.current).map((node) => node.name),
  categories: token?.categories ?? [],
  write: token?.write ?? false,
  spend: token?.spend ?? false,
});
// An empty number field gives an empty string.
const rate = ref<number | "">(token ? (token.calls_a_minute ?? "") : USUAL_CALLS_A_MINUTE);
const saving = createTask();

const grants = computed(() =>
  (nodes.data ?? []).filter((node) => scope.nodes.includes(node.name)).flatMap((node) => node.grants),
);
const categoryOptions = computed(() =>
  (nodes.data?.[0]?.grants ?? [])
    .filter(({ category }) => scope.categories.includes(category) || grantsOf(category).length)
    .map(({ category, title, shares }) => ({ value: category, label: title, hint: shares })),
);
const closed = computed(() =>
  categoryOptions.value
    .filter(({ value }) => scope.categories.includes(value) && grantsOf(value).every((one) => one.access === "closed"))
    .map(({ label }) => label),
);
const isComplete = computed(() => name.value && scope.nodes.length && scope.categories.length);

function grantsOf(category: string) {
  return grants.value.filter((grant) => grant.category === category && grant.served);
}

function submit() {
  void saving.run(() => save({ ...scope, calls_a_minute: rate.value === "" ? null : rate.value }, name.value));
}

onMounted(() => form.value?.querySelector<HTMLElement>("input, button")?.focus());
</script>

<template>
  <form ref="form" v-reveal class="stack" @submit.prevent="submit" @keydown.esc="$emit('close')">
    <label v-if="!token" class="field">
      Name
      <input v-model.trim="name" class="input" name="name" placeholder="The program that will have it" />
    </label>
    <ChoiceChips v-model="scope.nodes" label="Nodes" :options="nodeChoices" />
    <ChoiceChips v-model="scope.categories" label="Categories" :options="categoryOptions">
      <p class="caption">
        Its program can send these anywhere, even those open only to local models.
        <template v-if="closed.length">Closed under Access, so not given yet: {{ closed.join(", ") }}.</template>
      </p>
    </ChoiceChips>
    <label class="row"><input v-model="scope.write" type="checkbox" />May ask for changes, which you confirm</label>
    <label class="row"><input v-model="scope.spend" type="checkbox" />May spend ecash, within Routstr’s budget</label>
    <label class="row">
      Calls a minute
      <input v-model="rate" class="input rate" type="number" min="1" max="1000000" placeholder="No limit" />
    </label>
    <ProblemNote :problem="saving.problem" />
    <div class="row form-buttons">
      <button type="button" class="button quiet" @click="$emit('close')">Cancel</button>
      <button class="button primary" :disabled="!isComplete || saving.busy">{{ token ? "Save" : "Make token" }}</button>
    </div>
  </form>
</template>

<style scoped>
.rate {
  width: 100px;
  height: 30px;
}
</style>
