<script setup lang="ts">
import { Play } from "@lucide/vue";
import { computed, ref } from "vue";
import { openCitation, readPassage } from "../state/passage";
import CardHeader from "./CardHeader.vue";
import FoldFooter from "./FoldFooter.vue";
import type { CardOf } from "./kinds";
import ListRow from "./ListRow.vue";

const { card } = defineProps<{ card: CardOf<"passages"> }>();

const FOLDED_PASSAGES = 4;
const FOLDED_FILES = 3;

const unfolded = ref(false);
const foldable = computed(() => card.passages.length > FOLDED_PASSAGES || card.files.length > FOLDED_FILES);
const passages = computed(() => (unfolded.value ? card.passages : card.passages.slice(0, FOLDED_PASSAGES)));
const files = computed(() => (unfolded.value ? card.files : card.files.slice(0, FOLDED_FILES)));

const folderOf = (path: string) => path.slice(0, Math.max(path.lastIndexOf("/"), 0));
</script>

<template>
  <CardHeader :card />
  <ol aria-label="Passages">
    <li v-for="({ title, snippet, citation }, index) in passages" :key="index" class="passage">
      <div class="row">
        <button class="text-button row name" role="link" @click="openCitation(citation)">
          <Play v-if="citation.scene" />
          <bdi class="truncate">{{ citation.scene?.film.title ?? title }}</bdi>
        </button>
        <span v-if="citation.spot" class="caption numeric spot">{{ citation.spot }}</span>
        <bdi class="caption truncate grow folder">{{ folderOf(citation.path) }}</bdi>
        <button v-if="citation.scene" class="button small quiet" @click="readPassage(citation)">Read</button>
      </div>
      <!-- An article is found by its title, which is shown already. -->
      <p v-if="citation.quote" class="soft" dir="auto">
        <component :is="at % 2 ? 'mark' : 'span'" v-for="(piece, at) in snippet" :key="at">{{ piece }}</component>
      </p>
    </li>
  </ol>
  <ul v-if="files.length" aria-label="Files with it in their names">
    <ListRow v-for="(item, index) in files" :key="index" :item :node="card.node" />
  </ul>
  <FoldFooter v-model="unfolded" :foldable :count="card.passages.length + card.files.length" :more="card.more" />
</template>

<style scoped>
ol,
ul {
  padding: 0;
  list-style: none;
}

.passage {
  padding: 10px 16px 11px;
  border-top: 1px solid var(--line);
}

.name {
  gap: 5px;
  min-width: 0;
}

.name .lucide {
  flex: none;
  width: 13px;
}

.spot {
  flex: none;
}

.folder {
  text-align: right;
}

p {
  margin-top: 3px;
  line-height: 1.5;
  overflow-wrap: anywhere;
}
</style>
