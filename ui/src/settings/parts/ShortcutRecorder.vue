<script setup lang="ts">
import { X } from "@lucide/vue";
import { ref } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import { shortcutKeys } from "./shortcutKeys";

defineProps<{ keys: string | null }>();
const emit = defineEmits<{ choose: [keys: string | null] }>();

const listening = ref(false);

function listen({ currentTarget }: Event) {
  listening.value = true;
  // WebKit on macOS does not focus a clicked button.
  (currentTarget as HTMLElement).focus();
}

function hear(event: KeyboardEvent) {
  const keys = listening.value && shortcutKeys(event);
  if (!keys || keys === "Tab" || keys === "Shift+Tab") return;
  event.preventDefault();
  event.stopPropagation();
  listening.value = false;
  if (keys !== "Escape") emit("choose", keys);
}
</script>

<template>
  <button id="shortcut" class="button" aria-live="polite" @click="listen" @keydown="hear" @blur="listening = false">
    <template v-if="listening">Press the keys…</template>
    <template v-else-if="keys">
      <kbd v-for="key in keys.split('+')" :key>{{ key }}</kbd>
    </template>
    <template v-else>Set a shortcut</template>
  </button>
  <IconButton v-if="keys" :icon="X" label="Remove the shortcut" @click="emit('choose', null)" />
</template>
