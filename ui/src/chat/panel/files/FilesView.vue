<script setup lang="ts">
import { ref, watch } from "vue";
import type { GridSearch } from "../../state/layout";
import SectionPills from "../browse/SectionPills.vue";
import ContentGrid from "../content/ContentGrid.vue";
import FolderBrowser from "./FolderBrowser.vue";

const { search } = defineProps<{ node: string | undefined; search?: GridSearch }>();

const SECTIONS = ["everything", "folders"] as const;

const section = ref<(typeof SECTIONS)[number]>("everything");

watch(
  () => search,
  () => (section.value = "everything"),
);
</script>

<template>
  <ContentGrid v-if="section === 'everything'" grid="files" :search
    ><SectionPills v-model="section" :sections="SECTIONS"
  /></ContentGrid>
  <FolderBrowser v-else :first-node="node"><SectionPills v-model="section" :sections="SECTIONS" /></FolderBrowser>
</template>
