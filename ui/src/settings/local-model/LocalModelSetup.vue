<script setup lang="ts">
import { computed, ref, watch } from "vue";
import CalloutBox from "../../common/components/CalloutBox.vue";
import CoreText from "../../common/components/CoreText.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage, pickModelFile } from "../../common/shell";
import type { ChainLink } from "../../protocol";
import SecondThought from "../parts/SecondThought.vue";
import CatalogRow from "./CatalogRow.vue";
import InstallProgress from "./InstallProgress.vue";
import LocalModelOptions from "./LocalModelOptions.vue";
import { useSetup } from "./setup";

/** `brief` is for the first run: the one offer, and nothing to decide. */
const { chain = [] } = defineProps<{ brief?: boolean; chain?: ChainLink[] }>();

const setup = useSetup();
const picking = createTask();
const showsAll = ref(false);
const showsOptions = ref(false);
const hasAsked = ref(false);
const toDelete = ref<{ id: string; title: string }>();

const catalog = computed(() => setup.catalog.data);
const missing = computed(() => (catalog.value?.runner.type === "missing" ? catalog.value.runner.advice : undefined));
const hasOne = computed(() => catalog.value?.models.some(({ installed }) => installed));
const shown = computed(() => {
  const all = catalog.value?.models ?? [];
  const chief = all.filter((model) => model.installed || model.downloaded_bytes || model.recommended);
  if (showsAll.value) return all;
  return chief.length ? chief : all.slice(0, 1);
});

// Not on every change of the settings, because a catalog may be on the web.
watch(() => chain.map(({ id }) => id).join(), setup.catalog.reload);

function install(id: string) {
  hasAsked.value = true;
  void setup.install(id);
}

async function addFile() {
  await picking.run(async () => {
    const path = await pickModelFile();
    if (path) await setup.addFile(path);
  });
}

function deleteDownload(model: string) {
  toDelete.value = undefined;
  void setup.change(() => manage({ type: "delete_model", model }));
}
</script>

<template>
  <section class="stack" aria-labelledby="local-model">
    <div>
      <h2 id="local-model" class="subheading">A model on this computer</h2>
      <p class="caption">Optional: one download, and your other questions are answered here, in private.</p>
    </div>
    <ProblemNote :problem="setup.catalog.problem" />
    <InstallProgress v-if="setup.busy" :installation="setup.progress" :focus="hasAsked" @cancel="setup.cancel" />
    <ul v-else-if="catalog" class="panel list" aria-label="Catalog">
      <CatalogRow
        v-for="model in shown"
        :key="model.id"
        :model
        :disabled="!!missing && (!brief || hasAsked)"
        :primary="model.recommended && !hasOne && !brief"
        @install="missing ? (hasAsked = true) : install(model.id)"
        @delete="toDelete = model"
      />
    </ul>
    <LoadingRows v-else-if="!setup.catalog.problem" :count="1" :height="68" />

    <SecondThought v-if="toDelete" verb="Delete" @agree="deleteDownload(toDelete.id)" @cancel="toDelete = undefined">
      Delete the download of {{ toDelete.title }}? To use it again, you must download it again.
    </SecondThought>
    <ProblemNote :problem="picking.problem ?? setup.problem" />
    <CalloutBox v-if="missing && !setup.problem && (!brief || hasAsked)" tone="neutral" class="advice">
      <CoreText :text="missing" />
      <template #action>
        <button class="button small" @click="setup.catalog.reload">Look again</button>
      </template>
    </CalloutBox>
    <CalloutBox v-if="catalog?.refused" tone="warning"><CoreText :text="catalog.refused" /></CalloutBox>

    <div v-if="catalog && !brief" class="row wrap caption more">
      <button class="text-button" :aria-expanded="showsAll" @click="showsAll = !showsAll">
        {{ showsAll ? "Fewer models" : "All models" }}
      </button>
      <button v-if="!setup.busy" class="text-button" @click="addFile">Use a GGUF file…</button>
      <button class="text-button" :aria-expanded="showsOptions" @click="showsOptions = !showsOptions">Options</button>
      <button v-if="catalog.loaded" class="text-button" @click="setup.change(() => manage({ type: 'unload_model' }))">
        Unload now
      </button>
      <span v-if="!missing" class="runner"
        >Run by {{ catalog.runner.type === "ollama" ? "Ollama" : "llama-server" }}</span
      >
    </div>
    <LocalModelOptions v-if="showsOptions" @saved="setup.catalog.reload" />
  </section>
</template>

<style scoped>
/* Its commands need the whole width, so the button goes below them. */
.advice :deep(.words) {
  flex-basis: 88%;
}

.more {
  gap: 4px 18px;
  padding: 0 16px;
}

.runner {
  margin-left: auto;
}
</style>
