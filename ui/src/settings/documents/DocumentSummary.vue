<script setup lang="ts">
import CoreText from "../../common/components/CoreText.vue";
import { plural } from "../../common/format";
import type { DocumentPlace } from "../../protocol";
import SkippedFiles from "../parts/SkippedFiles.vue";

defineProps<{ place: DocumentPlace | undefined; isRemote?: boolean }>();
</script>

<template>
  <template v-if="place">
    <p v-if="isRemote && place.scanned_at === null" class="caption">Indexed by the first search</p>
    <p v-else-if="place.documents || isRemote" class="caption">{{ plural(place.documents, "document") }}</p>
    <p v-if="place.problem" class="caption" data-tone="warning">
      Not searched inside. <CoreText :text="place.problem" />
    </p>
    <SkippedFiles :files="place.unreadable" :more="place.more_unreadable" how="unreadable" />
  </template>
</template>
