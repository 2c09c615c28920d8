// The cited passage that is open over the conversation.

import { computed, shallowRef } from "vue";
import type { Citation } from "../../protocol";
import { sourcesIn } from "../conversation/sources";
import { playNow } from "../player/api";
import { conversation } from "./conversation";

export const openedPassage = shallowRef<Citation>();
export const sources = computed(() => sourcesIn(conversation.messages));

export function readPassage(citation: Citation) {
  openedPassage.value = citation;
}

/** A line of subtitles opens its film at that moment. */
export function openCitation(citation: Citation) {
  if (citation.scene) void playNow([citation.scene.film], 0, citation.scene.at_seconds);
  else readPassage(citation);
}
