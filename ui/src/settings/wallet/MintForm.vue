<script setup lang="ts">
import { ref } from "vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";

const { mint } = defineProps<{ mint: string | null }>();
const emit = defineEmits<{ chosen: [] }>();

const url = ref(mint ?? "");
const restores = ref(false);
const words = ref("");
const saving = createTask();

async function save() {
  if (await saving.run(() => manage({ type: "set_mint", url: url.value, words: restores.value ? words.value : null })))
    emit("chosen");
}
</script>

<template>
  <form class="stack" aria-label="Mint" @submit.prevent="save">
    <label class="field">
      Mint address
      <input v-model.trim="url" class="input" placeholder="https://mint.example" spellcheck="false" required />
      <span class="caption">
        Use one that your providers take. A mint holds the bitcoin behind its ecash and could keep it, so put in little.
      </span>
    </label>
    <label v-if="restores" class="field">
      Seed words
      <textarea v-model="words" class="input" rows="2" spellcheck="false" autocomplete="off" required />
      <span class="caption">They replace this wallet's own, which must hold nothing.</span>
    </label>
    <ProblemNote :problem="saving.problem" />
    <div class="row">
      <label class="row grow caption"><input v-model="restores" type="checkbox" />Restore from seed words</label>
      <button class="button primary" :disabled="saving.busy || !url">
        {{ saving.busy ? "Asking the mint…" : restores ? "Restore" : "Use this mint" }}
      </button>
    </div>
  </form>
</template>
