import "../common/styles/index.css";
import "@xterm/xterm/css/xterm.css";
import { createApp } from "vue";
import TerminalWindow from "./TerminalWindow.vue";

createApp(TerminalWindow).mount("#app");
