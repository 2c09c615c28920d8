<script setup lang="ts">
import {
  Archive,
  Bell,
  Coins,
  Cpu,
  Eye,
  Folder,
  KeyRound,
  RadioTower,
  Server,
  ShieldCheck,
  ShoppingBag,
  SlidersHorizontal,
  Sparkles,
  SquareTerminal,
} from "@lucide/vue";
import { useEventListener } from "@vueuse/core";
import { computed, defineAsyncComponent } from "vue";
import FailedState from "../common/components/FailedState.vue";
import LoadingRows from "../common/components/LoadingRows.vue";
import { closeWindow } from "../common/shell";
import AccessPage from "./pages/AccessPage.vue";
import FoldersPage from "./pages/FoldersPage.vue";
import GeneralPage from "./pages/GeneralPage.vue";
import ModelPage from "./pages/ModelPage.vue";
import NodesPage from "./pages/NodesPage.vue";
import WelcomePage from "./pages/WelcomePage.vue";
import SettingsNav from "./SettingsNav.vue";
import { follow, following, nodes, page } from "./state";

const PAGES = {
  nodes: { view: NodesPage, icon: Server, title: "Nodes", about: "The machines that Skerry can look after." },
  access: {
    view: AccessPage,
    icon: ShieldCheck,
    title: "Access",
    about: "What Skerry may read, and who else gets to see it. Every change to a node still asks you first.",
  },
  radio: {
    view: defineAsyncComponent(() => import("./pages/RadioPage.vue")),
    icon: RadioTower,
    title: "Radio assistant",
    about: "A node can answer peers over its mesh radio, without Skerry. Choose who may ask.",
  },
  folders: {
    view: FoldersPage,
    icon: Folder,
    title: "Folders",
    about: "The folders on this computer that Skerry may read, with all that is below them. It never changes a file.",
  },
  purchases: {
    view: defineAsyncComponent(() => import("./pages/PurchasesPage.vue")),
    icon: ShoppingBag,
    title: "Purchases",
    about: "What you buy from peers is paid from your own Lightning wallet, and kept on this computer.",
  },
  tokens: {
    view: defineAsyncComponent(() => import("./pages/TokensPage.vue")),
    icon: KeyRound,
    title: "Tokens",
    about: "Let scripts and agents use Skerry. A token never sees more than you have opened, and approves nothing.",
  },
  terminal: {
    view: defineAsyncComponent(() => import("./pages/TerminalPage.vue")),
    icon: SquareTerminal,
    title: "Terminal",
    about: "Run a coding agent, or a command of your own, with Skerry’s tools behind the same gate.",
  },
  skills: {
    view: defineAsyncComponent(() => import("./pages/SkillsPage.vue")),
    icon: Sparkles,
    title: "Skills",
    about: "A skill turns a sentence into a result that you review. Run one with /name in the message box.",
  },
  model: {
    view: ModelPage,
    icon: Cpu,
    title: "Model",
    about: "Everyday requests are answered at once, with no model. A model takes the rest.",
  },
  routstr: {
    view: defineAsyncComponent(() => import("./pages/RoutstrPage.vue")),
    icon: Coins,
    title: "Routstr",
    about: "A model with no account and no key. Each request is paid in ecash, within your budget.",
  },
  privacy: {
    view: defineAsyncComponent(() => import("./pages/PrivacyPage.vue")),
    icon: Eye,
    title: "Privacy",
    about: "Each request that leaves is checked for keys, ecash and seed phrases, and recorded.",
  },
  backup: {
    view: defineAsyncComponent(() => import("./pages/BackupPage.vue")),
    icon: Archive,
    title: "Backup and history",
    about: "One file holds your chats, notes, skills, playlists and settings. It holds no secrets.",
  },
  desktop: {
    view: defineAsyncComponent(() => import("./pages/DesktopPage.vue")),
    icon: Bell,
    title: "Desktop",
    about: "How Skerry stays at hand, and keeps an eye on your nodes.",
  },
  general: {
    view: GeneralPage,
    icon: SlidersHorizontal,
    title: "General",
    about: "How Skerry looks, and whether all that it needs is working.",
  },
};

const shown = computed(() => (page.value === "welcome" ? undefined : PAGES[page.value]));
const problem = computed(() => following.problem ?? nodes.problem);

useEventListener("keydown", (event) => {
  if ((event.ctrlKey || event.metaKey) && event.key === "w") void closeWindow();
});
</script>

<template>
  <div class="window">
    <SettingsNav v-if="shown" :pages="PAGES" />
    <main :key="page" class="grow">
      <FailedState
        v-if="problem"
        title="Settings did not load"
        :problem
        @retry="following.busy ? nodes.reload() : follow()"
      />
      <WelcomePage v-else-if="!shown" />
      <div v-else class="stack page">
        <header>
          <h1>{{ shown.title }}</h1>
          <p class="soft">{{ shown.about }}</p>
        </header>
        <component :is="shown.view" v-if="nodes.data" />
        <LoadingRows v-else />
      </div>
    </main>
  </div>
</template>

<style scoped>
.window {
  display: flex;
  height: 100%;
}

main {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  /* Always, or pages of different lengths would stand at different places. */
  overflow-y: scroll;
}

.page {
  width: 100%;
  max-width: 760px;
  margin-inline: auto;
  padding: 28px 32px 32px;
}

header {
  margin-bottom: 8px;
}

header p {
  margin-top: 6px;
}
</style>
