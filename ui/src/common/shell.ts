// The only way out of a window. Every function rejects with a `Problem`.

import { Channel, invoke, type InvokeArgs } from "@tauri-apps/api/core";
import type * as wire from "../protocol";

export const everyday = group<wire.EverydayRequest, wire.EverydayReplies>("everyday");
export const manage = group<wire.ManageRequest, wire.ManageReplies>("manage");
export const confirm = group<wire.ConfirmRequest, wire.ConfirmReplies>("confirm");
export const terminal = group<wire.TerminalRequest, wire.TerminalReplies>("terminal");

export const ask = (ask: wire.Ask) => command<wire.ChatId | null>("ask", { ask });
export const subscribe = (listener: (update: wire.Update) => void) =>
  command<null>("subscribe", { channel: new Channel(listener) });
export const ready = () => command<null>("ready");
export const reportUnsaved = (unsaved: boolean) => command<null>("report_unsaved", { unsaved });
export const dismissQuick = () => command<null>("dismiss_quick");
export const moveToMain = (chat: wire.ChatId | null) => command<null>("move_to_main", { chat });
export const desktop = (change: wire.DesktopChange | null) => command<wire.DesktopState>("desktop", { change });
export const openSettings = (page: wire.SettingsPage | null) => command<null>("open_settings", { page });
export const saveChat = (chat: wire.ChatId, format: wire.ExportFormat) =>
  command<boolean>("save_chat", { chat, format });
export const pickBackup = () => command<string | null>("pick_backup");
export const pickFolder = () => command<string | null>("pick_folder");
export const pickModelFile = () => command<string | null>("pick_model_file");
export const settingsChanged = () => command<wire.SettingsPage | null>("settings_changed");
export const closeWindow = () => command<null>("close_window");

/** Tauri's own refusals are strings, and a fault in this code is an `Error`. */
export function asProblem(error: unknown): wire.Problem {
  if (typeof error === "object" && error !== null && !(error instanceof Error) && "code" in error) {
    return error as wire.Problem;
  }
  return { code: "desktop", message: `Something went wrong (${String(error)}). Restart Skerry.` };
}

function group<Request extends { type: keyof Replies }, Replies>(name: string) {
  return <Type extends Request["type"]>(request: Request & { type: Type }) => command<Replies[Type]>(name, { request });
}

function command<Reply>(name: string, args?: InvokeArgs): Promise<Reply> {
  return invoke<Reply>(name, args).catch((error: unknown) => Promise.reject(asProblem(error)));
}
