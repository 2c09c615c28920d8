<script setup lang="ts">
import { Plus } from "@lucide/vue";
import { computed, defineAsyncComponent, nextTick, ref, useTemplateRef } from "vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createQuery, createTask } from "../../common/requests";
import { everyday, manage } from "../../common/shell";
import ActiveModel from "../models/ActiveModel.vue";
import AddModelForm from "../models/AddModelForm.vue";
import ChainEntry from "../models/ChainEntry.vue";
import FallbackChoice from "../models/FallbackChoice.vue";
import ModelLimits from "../models/ModelLimits.vue";
import { onChange } from "../state";

const LocalModelSetup = defineAsyncComponent(() => import("../local-model/LocalModelSetup.vue"));

const adding = ref(false);
const addButton = useTemplateRef("addButton");
const status = createQuery(() => everyday({ type: "model_status" }));
const changing = createTask();
const chain = computed(() => status.data?.chain ?? []);

async function change(request: () => Promise<unknown>) {
  await changing.run(request);
  await status.reload();
}

const putFirst = (model: string | null) => change(() => manage({ type: "choose_model", model }));
const remove = (model: string) => change(() => manage({ type: "remove_model", model }));
const setFallback = (on: boolean) => change(() => manage({ type: "set_automatic_fallback", on }));

async function closeForm() {
  adding.value = false;
  await nextTick();
  addButton.value?.focus();
}

void status.reload();
onChange(status.reload);
</script>

<template>
  <ProblemNote :problem="status.problem" />
  <ActiveModel v-if="status.data" :status="status.data" />
  <LoadingRows v-else-if="!status.problem" :count="1" :height="68" />

  <template v-if="chain.length">
    <div class="row subheading">
      <h2 class="grow">Tried in this order</h2>
      <button v-if="chain.some(({ chosen }) => chosen)" class="text-button" @click="putFirst(null)">
        Local models first
      </button>
    </div>
    <ol class="panel list" aria-label="Models">
      <ChainEntry
        v-for="(link, index) in chain"
        :key="link.id ?? ''"
        :link
        :first="!index"
        @put-first="putFirst"
        @remove="remove"
      />
    </ol>
  </template>
  <ProblemNote :problem="changing.problem" />

  <AddModelForm v-if="adding" @close="closeForm" />
  <!-- Not before the chain, which would move it from under the pointer. -->
  <div v-else-if="status.data || status.problem" class="row">
    <button ref="addButton" class="button" @click="adding = true"><Plus />Add a model</button>
  </div>

  <LocalModelSetup v-if="status.data" :chain />

  <FallbackChoice
    v-if="
      status.data && (status.data.automatic_fallback || chain.some(({ model }) => !model.local) || chain.length > 1)
    "
    :automatic="status.data.automatic_fallback"
    @change="setFallback"
  />

  <ModelLimits v-if="status.data || status.problem" />
</template>
