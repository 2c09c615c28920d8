<script setup lang="ts">
import { ArrowDown, ArrowUp, ListEnd, ListX, Lock, Pencil, Play, Trash2 } from "@lucide/vue";
import { computed, nextTick, ref, useTemplateRef, watch } from "vue";
import FailedState from "../../../common/components/FailedState.vue";
import IconButton from "../../../common/components/IconButton.vue";
import { plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { Playable, Playlist, PlaylistEdit } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import type { MenuItem } from "../../parts/menu";
import { enqueue, playNow } from "../../player/api";
import { attempt, toast } from "../../state/toast";
import { ROW } from "../browse/cells";
import DetailHero from "../browse/DetailHero.vue";
import DetailPage from "../browse/DetailPage.vue";
import MediaRow from "../browse/MediaRow.vue";
import { listingOf } from "../browse/pages";
import { isInPlayer, playableMenu } from "../browse/playing";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { onLibraryChange } from "./library";

const { playlist } = defineProps<{ playlist: Playlist }>();

const newName = ref<string>();
const nameField = useTemplateRef("nameField");
const renameButton = useTemplateRef("renameButton");
const items = createQuery(() => everyday({ type: "playlist_items", id: playlist.id }));
const rows = computed(() => items.data?.map((song) => ({ song })));
const songs = computed(() => items.data?.filter((song) => song !== null) ?? []);

/** With `done`, a toast says so and offers the way back. */
function edit(change: PlaylistEdit, done?: string) {
  const edited = everyday({ type: "edit_playlist", id: playlist.id, edit: change }).then((version) => {
    if (done) toast.value = { text: done, undo: () => everyday({ type: "restore_playlist", version }) };
  });
  return attempt(edited);
}

function menuOf(song: Playable | null, at: number): MenuItem[] {
  const move = (label: string, icon: MenuItem["icon"], to: number) =>
    to >= 0 && to < playlist.length ? [{ label, icon, run: () => edit({ edit: "move", from: at, to }) }] : [];
  return [
    ...(song ? playableMenu(song) : []),
    ...move("Move up", ArrowUp, at - 1),
    ...move("Move down", ArrowDown, at + 1),
    {
      label: "Remove",
      icon: ListX,
      apart: true,
      run: () => edit({ edit: "remove", at }, "Removed from the playlist."),
    },
  ];
}

async function startRenaming() {
  newName.value = playlist.name;
  await nextTick();
  nameField.value?.focus();
  nameField.value?.select();
}

async function rename(name: string) {
  if (await edit({ edit: "rename", name })) stopRenaming();
}

function stopRenaming() {
  newName.value = undefined;
  renameButton.value?.$el.focus();
}

watch(() => playlist, items.reload, { immediate: true });
onLibraryChange(items.reload);
</script>

<template>
  <DetailPage :label="playlist.name" from="Playlists">
    <template #tools>
      <IconButton ref="renameButton" :icon="Pencil" label="Rename the playlist" @click="startRenaming" />
      <IconButton
        :icon="Trash2"
        label="Delete the playlist"
        @click="edit({ edit: 'delete' }, 'Deleted the playlist.')"
      />
    </template>
    <form
      v-if="newName !== undefined"
      class="row inset"
      @submit.prevent="rename(newName)"
      @keydown.esc.stop="stopRenaming"
    >
      <input ref="nameField" v-model="newName" class="input" aria-label="Name" />
      <button class="button">Rename</button>
    </form>
    <FailedState
      v-if="items.problem"
      title="The playlist did not load"
      :problem="items.problem"
      @retry="items.reload"
    />
    <VirtualGrid v-else :listing="listingOf(rows)" :shape="ROW" label="In the playlist">
      <template #head>
        <DetailHero kicker="Playlist" :title="playlist.name" :line="plural(playlist.length, 'item')">
          <template #art><ArtTile :title="playlist.name" kind="song" /></template>
          <button class="button primary" :disabled="!songs.length" @click="playNow(songs)"><Play />Play</button>
          <button class="button" :disabled="!songs.length" @click="enqueue(songs)"><ListEnd />Add to the queue</button>
        </DetailHero>
      </template>
      <template #default="{ item: { song }, index, tabindex }">
        <MediaRow
          :title="song?.title ?? 'Not available'"
          :tabindex
          :faded="!song"
          :current="isInPlayer(song?.media ?? null)"
          :menu="() => menuOf(song, index)"
          @open="song && playNow(songs, songs.indexOf(song))"
        >
          <template #art>
            <ArtTile
              v-if="song"
              :title="song.title"
              :kind="song.kind"
              :wanted="song.album === null ? undefined : { use: 'cover', album: song.album }"
            />
            <Lock v-else />
          </template>
          <bdi class="truncate">{{ song ? song.artist : "Its category is closed, or it has left the library." }}</bdi>
        </MediaRow>
      </template>
    </VirtualGrid>
  </DetailPage>
</template>
