<script setup lang="ts">
import { computed, ref } from "vue";
import { whereabouts } from "../../common/models";
import type { ModelList, Provider } from "../../protocol";
import { describeModel } from "./describe";
import ModelOption from "./ModelOption.vue";

const { listed } = defineProps<{ listed: ModelList; provider: Provider }>();
const name = defineModel<string>({ required: true });

/** A gateway lists hundreds. */
const MOST_SHOWN = 50;
const FEW = 4;

const search = ref("");
const matches = computed(() => listed.models.filter(({ id }) => id.toLowerCase().includes(search.value.toLowerCase())));
</script>

<template>
  <input
    v-if="listed.models.length > FEW"
    v-model.trim="search"
    class="input"
    aria-label="Search the models"
    :placeholder="`Search ${listed.models.length} models`"
    spellcheck="false"
  />
  <ul v-if="listed.models.length" class="panel list" aria-label="The server’s models">
    <ModelOption
      v-for="model in matches.slice(0, MOST_SHOWN)"
      :key="model.id"
      :name="model.id"
      :detail="describeModel(model)"
      :badge="whereabouts(provider, model.local).badge"
      :chosen="model.id === name"
      @choose="name = model.id"
    />
    <li v-if="matches.length > MOST_SHOWN" class="caption">
      Search to see the other {{ matches.length - MOST_SHOWN }}.
    </li>
    <li v-else-if="!matches.length" class="caption">No model has that in its name.</li>
  </ul>
  <label v-else class="field">
    Model
    <input v-model.trim="name" class="input" aria-label="Model" spellcheck="false" />
    <span class="caption">{{ listed.place }} lists no models. If it has one, give its name.</span>
  </label>
</template>

<style scoped>
ul {
  max-height: 210px;
  overflow-y: auto;
}
</style>
