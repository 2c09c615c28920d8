<script setup lang="ts">
import { ChevronRight } from "@lucide/vue";
import { computed, defineAsyncComponent, ref } from "vue";
import BrandMark from "../../common/components/BrandMark.vue";
import ProblemNote from "../../common/components/ProblemNote.vue";
import { NODE_ICONS } from "../../common/nodes";
import { createTask } from "../../common/requests";
import { closeWindow, manage } from "../../common/shell";
import type { Access, Category, NodeKind, Tone } from "../../protocol";
import AddNodeForm from "../nodes/AddNodeForm.vue";
import GrantList from "../parts/GrantList.vue";
import { nodes } from "../state";

const LocalModelSetup = defineAsyncComponent(() => import("../local-model/LocalModelSetup.vue"));

const STARTS: { kind: NodeKind; title: string; text: string }[] = [
  { kind: "archipelago", title: "Add a node", text: "Sign in to your Archipelago node with its address and password." },
  {
    kind: "this_computer",
    title: "Stay on this computer",
    text: "Start with its own figures and containers. Add a node any time.",
  },
];
const LEVELS: { value: Access; label: string; tone?: Tone }[] = [
  { value: "closed", label: "Closed" },
  { value: "local", label: "Open", tone: "good" },
];

/** Enough for a first question. Any other is offered when a request needs it. */
const FIRST: Category[] = ["apps", "system"];

const showsAll = ref(false);
const start = ref<NodeKind>();
const finishing = createTask();
const node = computed(() => nodes.data?.find(({ kind }) => kind === start.value));
const others = computed(
  () => node.value?.grants.filter(({ served, category }) => served && !FIRST.includes(category)) ?? [],
);

function finish() {
  void finishing.run(async () => {
    await manage({ type: "finish_setup" });
    await closeWindow();
  });
}
</script>

<template>
  <div class="stack welcome">
    <template v-if="!start">
      <header>
        <BrandMark :size="76" />
        <h1>Welcome to Skerry</h1>
        <p class="soft">
          Look after your node by asking. Skerry sees only what you open, and changes nothing until you approve.
        </p>
      </header>
      <button v-for="{ kind, title, text } in STARTS" :key="kind" class="panel row start" @click="start = kind">
        <span class="emblem" data-tone="accent"><component :is="NODE_ICONS[kind]" /></span>
        <span class="grow"
          ><strong>{{ title }}</strong
          ><br /><span class="caption">{{ text }}</span></span
        >
        <ChevronRight class="soft" />
      </button>
    </template>
    <template v-else-if="!node">
      <header>
        <h1>Add your node</h1>
        <p class="soft">Use the address and password of its dashboard.</p>
      </header>
      <AddNodeForm cancel="Back" @cancel="start = undefined" />
    </template>
    <template v-else>
      <header>
        <h1>What may Skerry see on {{ node.kind === "this_computer" ? "this computer" : node.name }}?</h1>
        <p class="soft">Everything starts closed. What you open is shown only to you and to models on this computer.</p>
      </header>
      <GrantList :node :levels="LEVELS" :only="showsAll ? undefined : FIRST" />
      <p v-if="others.length && !showsAll" class="caption others">
        Skerry asks before it first needs the rest: {{ others.map(({ title }) => title).join(", ") }}.
        <button class="text-button" @click="showsAll = true">Choose now</button>
      </p>
      <LocalModelSetup brief />
      <ProblemNote :problem="finishing.problem" />
      <div class="row form-buttons">
        <p class="grow caption">You can change this later, in Settings.</p>
        <button class="button quiet" @click="start = undefined">Back</button>
        <button class="button primary" @click="finish">Start chatting</button>
      </div>
    </template>
  </div>
</template>

<style scoped>
.welcome {
  width: 100%;
  max-width: 620px;
  margin: auto;
  padding: 28px 32px 44px;
}

header {
  max-width: 470px;
  margin: 0 auto 18px;
  text-align: center;
}

h1 {
  margin: 8px 0;
  font-size: 25px;
}

.others {
  padding: 0 16px 8px;
}

.start {
  gap: 14px;
  padding: 16px;
}

.start:hover {
  border-color: var(--line-strong);
  background: var(--hover);
}
</style>
