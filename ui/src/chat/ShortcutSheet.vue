<script setup lang="ts">
import { X } from "@lucide/vue";
import IconButton from "../common/components/IconButton.vue";
import ModalLayer from "./parts/ModalLayer.vue";
import { MODIFIER, SHORTCUTS } from "./shortcuts";

const ROWS = [
  { label: "Send", keys: ["Enter"] },
  { label: "New line", keys: ["Shift", "Enter"] },
  { label: "Take a completion", keys: ["Tab"] },
  { label: "Stop the answer", keys: ["Esc"] },
  { label: "Last message again", keys: ["↑"] },
  ...SHORTCUTS.map(({ label, key }) => ({ label, keys: [MODIFIER, key] })),
  { label: "Save a note", keys: [MODIFIER, "S"] },
  { label: "Rename a chat in the list", keys: ["F2"] },
  { label: "Delete a chat in the list", keys: ["Del"] },
];
</script>

<template>
  <ModalLayer v-slot="{ close }" class="sheet" aria-labelledby="shortcuts-title">
    <header class="row">
      <h2 id="shortcuts-title" class="grow">Keyboard shortcuts</h2>
      <IconButton :icon="X" label="Close" @click="close" />
    </header>
    <dl>
      <div v-for="{ label, keys } in ROWS" :key="label" class="row">
        <dt class="grow soft">{{ label }}</dt>
        <dd class="row">
          <kbd v-for="key in keys" :key>{{ key }}</kbd>
        </dd>
      </div>
    </dl>
  </ModalLayer>
</template>

<style scoped>
.sheet {
  width: 660px;
}

header {
  padding: 18px 18px 6px 26px;
  font-size: 16px;
}

dl {
  padding: 0 26px 20px;
  columns: 2;
  column-gap: 40px;
  font-size: 13.5px;
}

dl > div {
  height: clamp(28px, 5vh, 36px);
  break-inside: avoid;
}

dd {
  gap: 4px;
}
</style>
