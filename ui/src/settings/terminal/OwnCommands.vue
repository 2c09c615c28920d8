<script setup lang="ts">
import { X } from "@lucide/vue";
import { reactive } from "vue";
import IconButton from "../../common/components/IconButton.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { createTask } from "../../common/requests";
import { manage } from "../../common/shell";
import type { TerminalAgent } from "../../protocol";

defineProps<{ commands: TerminalAgent[] }>();
const emit = defineEmits<{ changed: [added?: string] }>();

const draft = reactive({ name: "", command: "" });
const changing = createTask();

async function add() {
  if (!(await changing.run(() => manage({ type: "add_terminal_command", ...draft })))) return;
  emit("changed", draft.name);
  Object.assign(draft, { name: "", command: "" });
}

async function remove(name: string) {
  if (await changing.run(() => manage({ type: "remove_terminal_command", name }))) emit("changed");
}
</script>

<template>
  <h2 class="subheading">Your own commands</h2>
  <ul v-if="commands.length" class="panel list" aria-label="Your own commands">
    <li v-for="{ name, command } in commands" :key="name" class="row">
      <h3>{{ name }}</h3>
      <code class="grow soft">{{ command }}</code>
      <IconButton :icon="X" :label="`Remove ${name}`" @click="remove(name)" />
    </li>
  </ul>
  <form class="row" @submit.prevent="add">
    <input v-model.trim="draft.name" class="input name" aria-label="Name" placeholder="Name" />
    <input
      v-model.trim="draft.command"
      class="input grow"
      aria-label="Command"
      placeholder="A program and its arguments"
      spellcheck="false"
    />
    <button class="button" :disabled="!draft.name || !draft.command">Add</button>
  </form>
  <ProblemNote :problem="changing.problem" />
  <p class="caption">
    A command that you give categories reaches Skerry’s MCP server by running
    <code class="whole">"$SKERRY_COMMAND" mcp</code>.
  </p>
</template>

<style scoped>
.name {
  width: 150px;
}

.whole {
  white-space: nowrap;
}
</style>
