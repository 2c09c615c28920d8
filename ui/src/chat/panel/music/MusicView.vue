<script setup lang="ts">
import { watch } from "vue";
import type { GridSearch } from "../../state/layout";
import SectionPills from "../browse/SectionPills.vue";
import ContentGrid from "../content/ContentGrid.vue";
import LibraryGrid from "./LibraryGrid.vue";
import PlaylistsView from "./PlaylistsView.vue";
import { section, SECTIONS } from "./sections";

const { search } = defineProps<{ search?: GridSearch }>();

watch(
  () => search,
  () => (section.value = SECTIONS.find((name) => name === search?.grid) ?? section.value),
  { immediate: true },
);
</script>

<template>
  <PlaylistsView v-if="section === 'playlists'"><SectionPills v-model="section" :sections="SECTIONS" /></PlaylistsView>
  <ContentGrid v-else-if="section === 'shared'" grid="songs" :search>
    <SectionPills v-model="section" :sections="SECTIONS" />
  </ContentGrid>
  <LibraryGrid v-else :section :search><SectionPills v-model="section" :sections="SECTIONS" /></LibraryGrid>
</template>
