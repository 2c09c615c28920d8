// Routes what the core pushes to the state that it concerns.

import { createEventHook } from "@vueuse/core";
import { ref } from "vue";
import { subscribe } from "../../common/shell";
import type { Update, View } from "../../protocol";
import { orderPlayer, playNow } from "../player/api";
import { showSettings } from "./actions";
import { dropChat, putChat, reloadChats } from "./chats";
import {
  conversation,
  openChat,
  receiveChat,
  receiveFailure,
  receiveMessage,
  reloadConversation,
  startNewChat,
} from "./conversation";
import { closePanel, focusComposer, showGrid, showTab } from "./layout";
import { away, modelStatus, overview } from "./overview";
import { openSkillRun, skillRuns } from "./skillRuns";
import { attempt } from "./toast";
import { followChat, followEvent, followMessage, turns } from "./turns";

const everyUpdate = createEventHook<Update>();

/** For a view that reads for itself. The listener goes when its component does. */
export const onUpdate = everyUpdate.on;

/** Until then, the list of saves is not even loaded. */
export const hasSaved = ref(false);

/** Resolves once the overview has come, with what loads the rest. The composer needs none of that. */
export async function connect() {
  const subscribed = attempt(subscribe(route));
  await overview.reload();
  return () => subscribed.then(reloadChats).then(modelStatus.reload).then(skillRuns.reload);
}

function route(update: Update) {
  switch (update.type) {
    case "turn":
      followEvent(update.chat, update.event);
      if (update.event.type === "error") receiveFailure(update.chat, update.event);
      break;
    case "message":
      followMessage(update.chat, update.message);
      receiveMessage(update.chat, update.message);
      break;
    case "chat":
      followChat(update.chat);
      putChat(update.chat);
      receiveChat(update.chat);
      break;
    case "chat_deleted":
      turns.delete(update.chat);
      dropChat(update.chat);
      void skillRuns.reload();
      if (update.chat === conversation.id) startNewChat();
      break;
    case "show_chat":
      void openChat(update.chat);
      focusComposer();
      break;
    case "skill_runs":
      void skillRuns.reload();
      break;
    case "show_skill_run":
      void openSkillRun(update.run);
      break;
    case "away":
      void away.reload();
      break;
    case "overview":
      void overview.reload();
      break;
    case "refresh":
      void away.reload();
      void skillRuns.reload();
      void Promise.all([overview.reload(), modelStatus.reload(), reloadChats(), reloadConversation()]);
      break;
    case "saves":
      hasSaved.value = true;
      break;
    case "play":
      void playNow(update.items);
      break;
    case "player":
      void orderPlayer(update.order);
      break;
    case "model":
      void modelStatus.reload();
      break;
    case "navigate":
      navigate(update.view);
      break;
    case "show_grid":
      showGrid(update);
      break;
    case "watch":
    case "purchases":
    case "apps":
    case "music":
    case "documents":
    case "notes":
    case "playlists":
    case "activity":
      break;
  }
  void everyUpdate.trigger(update);
}

function navigate(view: View) {
  switch (view) {
    case "chat":
      return closePanel();
    case "settings":
      return void showSettings();
    default:
      return showTab(view);
  }
}
