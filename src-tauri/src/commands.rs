//! What script in a window can call. Tauri has already checked the caller against its file in
//! `capabilities/`, so each command only converts its arguments and calls the core.

use skerry_core::{Caller, Core};
use skerry_protocol::{
    Ask, ChatId, ConfirmRequest, DesktopChange, DesktopState, Encoded, EverydayRequest, ExportFormat,
    ManageRequest, Reply, SettingsPage, TerminalRequest, Update,
};
use tauri::{AppHandle, Manager, State, WebviewWindow, ipc::Channel};

use crate::{
    autostart, export, folder_picker,
    relay::Subscribers,
    shortcut, tray, unsaved,
    windows::{Kind, chat, quick, settings},
};

#[tauri::command]
pub async fn everyday(
    window: WebviewWindow,
    core: State<'_, Core>,
    request: EverydayRequest,
) -> Reply<Encoded> {
    request.dispatch(&core.door(caller(&window))).await
}

/// The turn runs on after the reply, and its progress arrives as updates.
#[tauri::command]
pub async fn ask(window: WebviewWindow, core: State<'_, Core>, ask: Ask) -> Reply<Option<ChatId>> {
    let turn = core.door(caller(&window)).ask(ask).await?;
    let chat = turn.chat().cloned();
    turn.detach();
    Ok(chat)
}

#[tauri::command]
pub fn subscribe(window: WebviewWindow, subscribers: State<'_, Subscribers>, channel: Channel<Update>) {
    match caller(&window) {
        Caller::QuickWindow => subscribers.quick.replace(channel),
        _ => subscribers.chat.replace(channel),
    }
}

#[tauri::command]
pub async fn ready(window: WebviewWindow, app: AppHandle) -> Reply<()> {
    if matches!(caller(&window), Caller::QuickWindow) {
        quick::became_usable(&app);
        return Ok(());
    }
    chat::became_usable(&app).await
}

#[tauri::command]
pub fn report_unsaved(edits: State<'_, unsaved::Edits>, unsaved: bool) {
    edits.report(unsaved);
}

#[tauri::command]
pub fn dismiss_quick(app: AppHandle) {
    quick::dismiss(&app);
}

#[tauri::command]
pub fn move_to_main(app: AppHandle, chat: Option<ChatId>) {
    quick::move_to_main(&app, chat);
}

/// Makes the change, if there is one, and says how things stand.
#[tauri::command]
pub async fn desktop(app: AppHandle, change: Option<DesktopChange>) -> Reply<DesktopState> {
    match change {
        Some(DesktopChange::Shortcut { keys }) => shortcut::change(&app, keys).await?,
        Some(DesktopChange::StartAtLogin { on }) => autostart::switch(&app, on)?,
        None => {}
    }
    Ok(DesktopState {
        has_tray: tray::is_present(&app),
        starts_at_login: autostart::is_on(&app),
        shortcut: app.state::<Core>().shortcut()?,
        shortcut_trouble: shortcut::trouble(),
    })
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
pub async fn manage(core: State<'_, Core>, request: ManageRequest) -> Reply<Encoded> {
    request.dispatch(&core.door(Caller::SettingsWindow)).await
}

#[tauri::command]
pub async fn terminal(core: State<'_, Core>, request: TerminalRequest) -> Reply<Encoded> {
    request.dispatch(&core.terminal_window()).await
}

#[tauri::command]
pub async fn pick_backup(window: WebviewWindow) -> Reply<Option<String>> {
    folder_picker::pick_backup(&window).await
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
pub async fn confirm(core: State<'_, Core>, request: ConfirmRequest) -> Reply<Encoded> {
    request.dispatch(&core.confirm_window()).await
}

fn caller(window: &WebviewWindow) -> Caller {
    match Kind::labelled(window.label()) {
        Some(Kind::Settings) => Caller::SettingsWindow,
        Some(Kind::Quick) => Caller::QuickWindow,
        _ => Caller::ChatWindow,
    }
}
