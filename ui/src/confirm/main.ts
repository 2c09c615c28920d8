import "../common/styles/index.css";
import { createApp } from "vue";
import { confirm } from "../common/shell";
import { applyTheme } from "../common/theme";
import ConfirmWindow from "./ConfirmWindow.vue";

void confirm({ type: "theme" }).then(applyTheme);
createApp(ConfirmWindow).mount("#app");
