<script setup lang="ts">
import { ListMusic, X } from "@lucide/vue";
import { ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import LoadingRows from "../../common/components/LoadingRows.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { plural } from "../../common/format";
import { createQuery, createTask } from "../../common/requests";
import { everyday } from "../../common/shell";
import type { Playable, Playlist } from "../../protocol";
import ModalLayer from "../parts/ModalLayer.vue";
import { toast } from "../state/toast";

const { items } = defineProps<{ items: Playable[] }>();

const playlists = createQuery(() => everyday({ type: "playlists" }));
const task = createTask();
const name = ref("");
void playlists.reload();

async function create() {
  const made = await everyday({ type: "create_playlist", name: name.value, items });
  tell(made, () => everyday({ type: "edit_playlist", id: made.id, edit: { edit: "delete" } }));
}

async function addTo(playlist: Playlist) {
  const version = await everyday({ type: "edit_playlist", id: playlist.id, edit: { edit: "add", items } });
  tell(playlist, () => everyday({ type: "restore_playlist", version }));
}

function tell(playlist: Playlist, undo: () => Promise<unknown>) {
  toast.value = { text: `Added ${plural(items.length, "item")} to “${playlist.name}”.`, undo };
}
</script>

<template>
  <ModalLayer v-slot="{ close }" class="sheet" aria-labelledby="picker-title">
    <div class="stack">
      <header class="row">
        <h2 id="picker-title" class="grow">Add {{ plural(items.length, "item") }} to a playlist</h2>
        <IconButton :icon="X" label="Close" @click="close" />
      </header>
      <form class="row" @submit.prevent="task.run(() => create().then(close))">
        <input v-model="name" class="input" aria-label="New playlist" placeholder="Name a new playlist" autofocus />
        <button class="button primary" :disabled="!name.trim() || task.busy">Create</button>
      </form>
      <ProblemNote :problem="task.problem ?? playlists.problem" />
      <LoadingRows v-if="playlists.loading" />
      <div v-else-if="playlists.data?.length" class="playlists">
        <button
          v-for="playlist in playlists.data"
          :key="playlist.id"
          class="nav-item"
          @click="task.run(() => addTo(playlist).then(close))"
        >
          <ListMusic />
          <span class="grow truncate">{{ playlist.name }}</span>
          <span class="caption numeric">{{ plural(playlist.length, "item") }}</span>
        </button>
      </div>
    </div>
  </ModalLayer>
</template>

<style scoped>
.sheet {
  width: 400px;
}

.stack {
  padding: 14px 18px 18px;
}

.playlists {
  max-height: 280px;
  margin: 0 -6px -6px;
  overflow-y: auto;
}
</style>
