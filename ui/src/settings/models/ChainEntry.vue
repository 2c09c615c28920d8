<script setup lang="ts">
import { ArrowUpToLine, X } from "@lucide/vue";
import { computed, ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import StatusBadge from "../../common/components/StatusBadge.vue";
import { PROVIDER_TITLES, whereabouts } from "../../common/models";
import type { ChainLink } from "../../protocol";
import SecondThought from "../parts/SecondThought.vue";
import { describeModel } from "./describe";

const { link } = defineProps<{ link: ChainLink; first: boolean }>();
const emit = defineEmits<{ putFirst: [id: string]; remove: [id: string] }>();

const pending = ref<"putFirst" | "remove">();
const place = computed(() => whereabouts(link.provider, link.model.local));
const detail = computed(() =>
  describeModel(link.model, PROVIDER_TITLES[link.provider], link.place, link.id ? "" : "Found by itself"),
);

function putFirst(id: string) {
  if (link.model.local) emit("putFirst", id);
  else pending.value = "putFirst";
}

function agree(id: string) {
  if (pending.value === "remove") emit("remove", id);
  else emit("putFirst", id);
  pending.value = undefined;
}
</script>

<template>
  <li class="stack">
    <div class="row">
      <div class="grow">
        <h3>{{ link.model.id }}</h3>
        <p class="caption">{{ detail }}</p>
      </div>
      <span v-if="link.asks" class="caption">Asks first</span>
      <StatusBadge :badge="place.badge" />
      <span v-if="link.id" class="row buttons">
        <IconButton
          :icon="ArrowUpToLine"
          :label="`Put ${link.model.id} first`"
          :disabled="first && !link.asks"
          @click="putFirst(link.id)"
        />
        <IconButton :icon="X" :label="`Remove ${link.model.id}`" @click="pending = 'remove'" />
      </span>
      <span v-else class="buttons" />
    </div>
    <SecondThought
      v-if="pending && link.id"
      :verb="pending === 'remove' ? 'Remove' : 'Use it'"
      @agree="agree(link.id)"
      @cancel="pending = undefined"
    >
      <template v-if="pending === 'remove'">
        <strong>Remove {{ link.model.id }}?</strong> Your chats stay. A server’s key is forgotten with its last model.
      </template>
      <template v-else>
        <strong>{{ link.model.id }} does not run on this computer.</strong>
        Your messages, and results from categories set to Cloud, will go to it without asking.
      </template>
    </SecondThought>
  </li>
</template>

<style scoped>
.buttons {
  flex: none;
  gap: 0;
  width: 60px;
}
</style>
