import "../common/styles/index.css";
import { createApp, nextTick } from "vue";
import { ready } from "../common/shell";
import ChatWindow from "./ChatWindow.vue";
import { connect } from "./state/updates";

// The core answers while the window is being built.
const connected = connect();
createApp(ChatWindow).mount("#app");
void connected.then(() => nextTick()).then(ready);
