// The open chat's mode. A new pick travels with the next request, which keeps it with the chat.

import { computed, ref, watch } from "vue";
import { type Mode, MODES } from "../../protocol";
import { conversation } from "./conversation";

export const pickedMode = ref<Mode>();

const stored = computed(() => (conversation.chat?.kind === "native" ? conversation.chat.mode : "auto"));
export const mode = computed(() => MODES[pickedMode.value ?? stored.value]);

export function nextMode() {
  const modes = Object.values(MODES);
  pickedMode.value = modes[(modes.indexOf(mode.value) + 1) % modes.length]?.mode;
}

watch([() => conversation.id, stored], () => (pickedMode.value = undefined));
