<script setup lang="ts">
// The cues are drawn here and not by the element, which would read markup in them.

import { Captions, CaptionsOff } from "@lucide/vue";
import { useIntervalFn } from "@vueuse/core";
import { computed, ref, shallowRef, watch, watchEffect } from "vue";
import IconButton from "../../../common/components/IconButton.vue";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { MediaRef, Subtitles } from "../../../protocol";
import { type MenuItem, PopupMenu } from "../../parts/menu";
import type { Deck } from "../deck";

const { film, deck } = defineProps<{ film: MediaRef; deck: Deck }>();

const files = createQuery(() => everyday({ type: "subtitles", film }));
const chosen = shallowRef<Subtitles>();
const anchor = shallowRef<Element>();

watch(
  () => film,
  async () => {
    chosen.value = undefined;
    await files.reload();
    const usable = files.data?.filter(({ cues }) => cues.length) ?? [];
    chosen.value = usable.find(({ label }) => navigator.language.startsWith(label.toLowerCase())) ?? usable[0];
  },
  { immediate: true },
);

// The element reports its time four times a second, which is too coarse for speech.
const millis = ref(0);
const clock = useIntervalFn(() => (millis.value = deck.element.currentTime * 1000), 50, { immediate: false });
watchEffect(() => (deck.playing && chosen.value ? clock.resume() : clock.pause()));
watchEffect(() => (millis.value = deck.position * 1000));

const text = computed(() => {
  const now = millis.value;
  const spoken = chosen.value?.cues.filter(({ start_ms, end_ms }) => start_ms <= now && now < end_ms);
  return spoken?.map((cue) => cue.text).join("\n");
});

const menu = computed<MenuItem[]>(() => [
  {
    label: "Off",
    detail: files.problem?.message,
    icon: CaptionsOff,
    checked: !chosen.value,
    run: () => (chosen.value = undefined),
  },
  ...(files.data ?? []).map((file) => ({
    label: file.label,
    detail: file.problem ?? undefined,
    icon: Captions,
    checked: chosen.value === file,
    run: () => (chosen.value = file),
  })),
]);
</script>

<template>
  <p v-if="text" class="cue plain-text">
    <span>{{ text }}</span>
  </p>
  <IconButton
    v-if="files.data?.length || files.problem"
    :icon="chosen ? Captions : CaptionsOff"
    label="Subtitles"
    aria-haspopup="menu"
    @click="anchor = $event.currentTarget as Element"
  />
  <PopupMenu
    v-if="anchor"
    class="menu"
    :anchor
    label="Subtitles"
    :items="menu"
    :width="340"
    @close="anchor = undefined"
  />
</template>

<style scoped>
.cue {
  position: absolute;
  inset: auto 10% 88px;
  max-height: 40%;
  overflow: hidden;
  color: #fff;
  font-size: clamp(17px, 2.1vw, 40px);
  line-height: 1.45;
  text-align: center;
  pointer-events: none;
}

.cue span {
  padding: 2px 9px;
  border-radius: 5px;
  background: #000000b8;
  -webkit-box-decoration-break: clone;
  box-decoration-break: clone;
}

/* A file's problem is a sentence or two. */
.menu :deep(small) {
  white-space: normal;
}
</style>
