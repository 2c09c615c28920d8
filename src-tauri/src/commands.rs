//! What script in a window can call. Tauri has already checked the caller against its file in
//! `capabilities/`, so each command only converts its arguments and calls the core.

use serde_json::Value;
use skerry_core::{Caller, Core};
use skerry_protocol::{
    Ask, ChatId, ConfirmRequest, EverydayRequest, ExportFormat, ManageRequest, Reply, SettingsPage,
    TerminalRequest, Update,
};
use tauri::{AppHandle, State, WebviewWindow, ipc::Channel};

use crate::{
    export, folder_picker,
    relay::Subscriber,
    windows::{Kind, chat, settings},
};

#[tauri::command]
pub async fn everyday(
    window: WebviewWindow,
    core: State<'_, Core>,
    request: EverydayRequest,
) -> Reply<Value> {
    let caller = match Kind::labelled(window.label()) {
        Some(Kind::Settings) => Caller::SettingsWindow,
        _ => Caller::ChatWindow,
    };
    request.dispatch(&core.door(caller)).await
}

/// The turn runs on after the reply, and its progress arrives as updates.
#[tauri::command]
pub async fn ask(core: State<'_, Core>, ask: Ask) -> Reply<Option<ChatId>> {
    let turn = core.door(Caller::ChatWindow).ask(ask).await?;
    let chat = turn.chat().cloned();
    turn.detach();
    Ok(chat)
}

#[tauri::command]
pub fn subscribe(subscriber: State<'_, Subscriber>, channel: Channel<Update>) {
    subscriber.replace(channel);
}

#[tauri::command]
pub async fn ready(app: AppHandle) -> Reply<()> {
    chat::became_usable(&app).await
}

#[tauri::command]
pub async fn open_settings(app: AppHandle, page: Option<SettingsPage>) -> Reply<()> {
    settings::open(&app, page).await
}

#[tauri::command]
pub async fn save_chat(window: WebviewWindow, chat: ChatId, format: ExportFormat) -> Reply<bool> {
    export::save_chat(&window, chat, format).await
}

#[tauri::command]
pub async fn manage(core: State<'_, Core>, request: ManageRequest) -> Reply<Value> {
    request.dispatch(&core.door(Caller::SettingsWindow)).await
}

#[tauri::command]
pub async fn terminal(core: State<'_, Core>, request: TerminalRequest) -> Reply<Value> {
    request.dispatch(&core.terminal_window()).await
}

#[tauri::command]
pub async fn pick_folder(window: WebviewWindow) -> Reply<Option<String>> {
    folder_picker::pick(&window).await
}

#[tauri::command]
pub async fn pick_model_file(window: WebviewWindow) -> Reply<Option<String>> {
    folder_picker::pick_model_file(&window).await
}

#[tauri::command]
pub async fn settings_changed(inbox: State<'_, settings::Inbox>) -> Reply<Option<SettingsPage>> {
    inbox.next().await
}

#[tauri::command]
pub fn close_window(window: WebviewWindow) -> Reply<()> {
    window.close().map_err(crate::windows::problem)
}

#[tauri::command]
pub async fn confirm(core: State<'_, Core>, request: ConfirmRequest) -> Reply<Value> {
    request.dispatch(&core.confirm_window()).await
}
