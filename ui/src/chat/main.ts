import "../common/styles/index.css";
import { createApp } from "vue";
import { ready } from "../common/shell";
import ChatWindow from "./ChatWindow.vue";
import { connect } from "./state/updates";

// The core answers while the window is being built.
const connected = connect();
createApp(ChatWindow).mount("#app");
// A timer set in a frame fires once that frame is painted.
void connected.then((loadTheRest) =>
  requestAnimationFrame(() =>
    setTimeout(() => {
      void ready();
      void loadTheRest();
    }),
  ),
);
