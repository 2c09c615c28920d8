// The model that the open chat tries first. A new pick travels with the next request.

import { computed, ref, watch } from "vue";
import type { ChainLink } from "../../protocol";
import { conversation } from "./conversation";

/** In place of a link's id: follow the chain. */
export const AUTOMATIC = "auto";

/** The id of a link. The model that Skerry finds in Ollama has none of its own. */
export const pinFor = (link: ChainLink) => link.id ?? "found";

export const pickedModel = ref<string>();

const stored = computed(() => (conversation.chat?.kind === "native" && conversation.chat.pinned_model) || AUTOMATIC);
export const pinnedModel = computed(() => pickedModel.value ?? stored.value);

watch(
  () => conversation.id,
  () => (pickedModel.value = undefined),
);
