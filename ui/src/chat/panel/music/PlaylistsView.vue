<script setup lang="ts">
import { History, ListMusic, Undo2 } from "@lucide/vue";
import { computed, ref } from "vue";
import BlankState from "../../../common/components/BlankState.vue";
import FailedState from "../../../common/components/FailedState.vue";
import { formatMoment, plural } from "../../../common/format";
import { createQuery } from "../../../common/requests";
import { everyday } from "../../../common/shell";
import type { PlaylistId } from "../../../protocol";
import HelpPoint from "../../../skills/HelpPoint.vue";
import ArtTile from "../../parts/ArtTile.vue";
import type { MenuItem } from "../../parts/menu";
import { attempt } from "../../state/toast";
import { onUpdate } from "../../state/updates";
import { SQUARE } from "../browse/cells";
import CoverTile from "../browse/CoverTile.vue";
import MenuButton from "../browse/MenuButton.vue";
import { listingOf } from "../browse/pages";
import PanelHeader from "../PanelHeader.vue";
import VirtualGrid from "../browse/VirtualGrid.vue";
import { dotted } from "../browse/words";
import PlaylistPage from "./PlaylistPage.vue";

const MOST_VERSIONS_OFFERED = 100;

const openedId = ref<PlaylistId>();
const playlists = createQuery(() => everyday({ type: "playlists" }));
const versions = createQuery(() => everyday({ type: "playlist_versions" }));
const opened = computed(() => playlists.data?.find(({ id }) => id === openedId.value));

function versionMenu(): MenuItem[] {
  return (versions.data ?? []).slice(0, MOST_VERSIONS_OFFERED).map(({ version, playlist, deleted }) => ({
    label: playlist.name,
    detail: dotted(deleted && "Deleted", plural(playlist.length, "item"), formatMoment(playlist.changed_at)),
    icon: Undo2,
    run: () => attempt(everyday({ type: "restore_playlist", version })),
  }));
}

const reload = () => Promise.all([playlists.reload(), versions.reload()]);
onUpdate(({ type }) => (type === "refresh" || type === "playlists") && void reload());
void reload();
</script>

<template>
  <PanelHeader title="Music" :detail="playlists.data?.length ? plural(playlists.data.length, 'playlist') : undefined">
    <HelpPoint label="Make a playlist" skill="make-playlist" view="Playlists" worded />
    <MenuButton
      v-if="versions.data?.length"
      label="Restore an earlier version"
      :icon="History"
      :items="versionMenu"
      :width="320"
    />
  </PanelHeader>
  <slot />
  <FailedState
    v-if="playlists.problem"
    title="The playlists did not load"
    :problem="playlists.problem"
    @retry="reload"
  />
  <BlankState
    v-else-if="playlists.data?.length === 0"
    :icon="ListMusic"
    title="No playlists yet"
    text="Choose “Add to a playlist” in the menu of a song or an album."
  />
  <VirtualGrid
    v-else
    v-slot="{ item, tabindex }"
    :listing="listingOf(playlists.data)"
    :shape="SQUARE"
    label="Playlists"
  >
    <CoverTile :title="item.name" :tabindex @open="openedId = item.id">
      <template #art><ArtTile :title="item.name" kind="song" /></template>
      {{ plural(item.length, "item") }}
    </CoverTile>
  </VirtualGrid>
  <PlaylistPage v-if="opened" :key="opened.id" :playlist="opened" @back="openedId = undefined" />
</template>
