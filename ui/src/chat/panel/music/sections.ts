import { ref } from "vue";

export const SECTIONS = ["albums", "artists", "songs", "shared", "playlists"] as const;

/** Outlives the view, so that the tab opens where it was left. */
export const section = ref<(typeof SECTIONS)[number]>("albums");
