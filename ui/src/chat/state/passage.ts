// The cited passage that is open over the conversation.

import { computed, shallowRef, watch } from "vue";
import type { Citation } from "../../protocol";
import { sourcesIn } from "../conversation/sources";
import { playNow } from "../player/api";
import { conversation } from "./conversation";

export const openedPassage = shallowRef<Citation>();
export const sources = computed(() => sourcesIn(conversation.messages));

// Closing its category, or leaving the chat, takes its card away, and so the passage too.
watch(
  () => openedPassage.value && !sources.value.citations.has(openedPassage.value.link),
  (isGone) => isGone && (openedPassage.value = undefined),
);

export function readPassage(citation: Citation) {
  openedPassage.value = citation;
}

/** A line of subtitles opens its film at that moment. */
export function openCitation(citation: Citation) {
  if (citation.scene) void playNow([citation.scene.film], 0, citation.scene.at_seconds);
  else readPassage(citation);
}
