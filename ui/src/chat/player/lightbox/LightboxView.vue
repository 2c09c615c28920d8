<script setup lang="ts">
import { ChevronLeft, ChevronRight, Download, X } from "@lucide/vue";
import { computed, ref, watch } from "vue";
import IconButton from "../../../common/components/IconButton.vue";
import ModalLayer from "../../parts/ModalLayer.vue";
import SavesTray from "../../SavesTray.vue";
import { type Gallery, saveMedia } from "../api";
import FilmView from "./FilmView.vue";
import ImageView from "./ImageView.vue";

const { gallery } = defineProps<{ gallery: Gallery }>();

const index = ref(gallery.index);
watch(
  () => gallery,
  () => (index.value = gallery.index),
);
const item = computed(() => gallery.items[index.value]);
const steps = computed(() => item.value?.kind === "image" && gallery.items.length > 1);

function step(by: 1 | -1) {
  if (steps.value) index.value = (index.value + by + gallery.items.length) % gallery.items.length;
}
</script>

<template>
  <ModalLayer
    v-slot="{ close }"
    class="always-dark lightbox"
    aria-label="Lightbox"
    @keydown.left="step(-1)"
    @keydown.right="step(1)"
  >
    <div v-if="item" class="frame" tabindex="-1" autofocus>
      <header class="row">
        <h2 class="truncate">{{ item.title }}</h2>
        <span class="grow caption numeric">
          {{ gallery.preview ? "Preview" : steps ? `${index + 1} of ${gallery.items.length}` : "" }}
        </span>
        <IconButton v-if="!gallery.preview" :icon="Download" label="Save" @click="saveMedia(item.media)" />
        <IconButton :icon="X" label="Close" @click="close" />
      </header>
      <FilmView v-if="item.kind === 'film'" :item :preview="gallery.preview" :at-seconds="gallery.atSeconds" />
      <ImageView v-else :item :preview="gallery.preview" />
      <!-- The window's own is behind this layer. -->
      <SavesTray />
      <template v-if="steps">
        <IconButton class="step back" :icon="ChevronLeft" label="Previous image" @click="step(-1)" />
        <IconButton class="step" :icon="ChevronRight" label="Next image" @click="step(1)" />
      </template>
    </div>
  </ModalLayer>
</template>

<style scoped>
.lightbox {
  width: 100%;
  max-width: none;
  height: 100%;
  max-height: none;
  border: 0;
  border-radius: 0;
  background: #050505;
}

.frame {
  display: grid;
  grid-template: var(--bar-height) minmax(0, 1fr) / minmax(0, 1fr);
  height: 100%;
  outline: none;
}

header {
  padding: 0 14px 0 22px;
}

header .caption {
  flex: 1 0 auto;
}

.frame .step {
  position: absolute;
  top: calc(50% - 20px);
  right: 14px;
  width: 40px;
  height: 40px;
  border: 1px solid var(--line-strong);
  border-radius: 50%;
  background: #141414d9;
  color: var(--text);
}

.frame .back {
  left: 14px;
}
</style>
