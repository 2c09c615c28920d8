import "../common/styles/index.css";
import "./settings.css";
import { createApp } from "vue";
import SettingsWindow from "./SettingsWindow.vue";
import { follow } from "./state";

void follow();
createApp(SettingsWindow).mount("#app");
