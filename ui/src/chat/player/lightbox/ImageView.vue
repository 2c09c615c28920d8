<script setup lang="ts">
import { LoaderCircle } from "@lucide/vue";
import { computed, ref, shallowRef, watch } from "vue";
import { createQuery } from "../../../common/requests";
import type { Playable } from "../../../protocol";
import { addressFor, explain, type Failure } from "../source";
import FailedItem from "./FailedItem.vue";

const { item, preview } = defineProps<{ item: Playable; preview: boolean }>();

const address = createQuery(() => addressFor(item, preview));
const undrawn = shallowRef<Failure>();
const failure = computed(() => address.problem ?? undrawn.value);
const drawn = ref(false);

function load() {
  [address.data, address.problem, undrawn.value, drawn.value] = [undefined, undefined, undefined, false];
  void address.reload();
}

async function onError() {
  const failed = item;
  const why = await explain(failed, preview);
  if (failed === item) undrawn.value = why;
}

watch(() => item, load, { immediate: true });
</script>

<template>
  <div class="stage">
    <FailedItem v-if="failure" :item :failure @retry="load" />
    <template v-else>
      <img
        v-if="address.data"
        v-show="drawn"
        :src="address.data"
        :alt="item.title"
        @load="drawn = true"
        @error="onError"
      />
      <LoaderCircle v-if="!drawn" class="spin soft" aria-label="Loading" />
    </template>
  </div>
</template>

<style scoped>
.stage {
  display: flex;
  align-items: center;
  justify-content: center;
  padding: 0 22px 22px;
}

img {
  width: 100%;
  height: 100%;
  object-fit: scale-down;
}
</style>
