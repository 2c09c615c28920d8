// Starts the quick-ask window too. An entry of its own would split what the two share into one more
// file, and each file is a round trip to the shell during launch.

import "../common/styles/index.css";
import { createApp } from "vue";
import { afterPaint } from "../common/paint";
import { ready } from "../common/shell";
import ChatWindow from "./ChatWindow.vue";
import { restorePlayer } from "./player/api";
import { connect } from "./state/updates";

// The core answers while the window is being built.
const connected = connect();
if (location.pathname === "/quick.html") {
  void import("../quick/QuickWindow.vue").then(({ default: QuickWindow }) => createApp(QuickWindow).mount("#app"));
} else {
  createApp(ChatWindow).mount("#app");
  void connected.then((loadTheRest) =>
    afterPaint(() => {
      void ready();
      void loadTheRest().then(restorePlayer);
    }),
  );
}
