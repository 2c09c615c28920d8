<script setup lang="ts">
import type { Album } from "../../../protocol";
import ArtTile from "../../parts/ArtTile.vue";
import CoverTile from "../browse/CoverTile.vue";
import { dotted } from "../browse/words";
import { playAlbum } from "./library";
import NodeMark from "./NodeMark.vue";

defineProps<{ album: Album; tabindex: number }>();
</script>

<template>
  <CoverTile :data-node="album.node" :title="album.title" :tabindex :faded="!album.available" @play="playAlbum(album)">
    <template #art><ArtTile :title="album.title" kind="song" :wanted="{ use: 'cover', album: album.id }" /></template>
    <NodeMark :node="album.node" :available="album.available" />
    <span class="truncate">{{ dotted(album.artist ?? (album.compilation && "Various artists"), album.year) }}</span>
  </CoverTile>
</template>
