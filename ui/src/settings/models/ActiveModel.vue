<script setup lang="ts">
import { Zap } from "@lucide/vue";
import { computed } from "vue";
import CoreText from "../../common/components/CoreText.vue";
import { whereabouts } from "../../common/models";
import type { ModelStatus } from "../../protocol";

const { status } = defineProps<{ status: ModelStatus }>();

const active = computed(() => {
  if (!status.active) return undefined;
  const { provider, model, asks } = status.active;
  const { icon, badge, phrase } = whereabouts(provider, model.local);
  const leaving = asks ? "A chat goes there only after you agree." : "Your messages leave this computer.";
  const stays = model.local && provider !== "node";
  return { name: model.id, icon, tone: badge.tone, text: `Runs ${phrase}. ${stays ? "Nothing leaves it." : leaving}` };
});
</script>

<template>
  <div class="panel row padded" role="status">
    <span class="emblem" :data-tone="active?.tone ?? 'neutral'"><component :is="active?.icon ?? Zap" /></span>
    <div class="grow">
      <h2>{{ active?.name ?? "No model: instant answers only" }}</h2>
      <p v-if="active" class="caption">{{ active.text }}</p>
      <p v-if="status.problem" class="caption"><CoreText :text="status.problem" /></p>
    </div>
  </div>
</template>
