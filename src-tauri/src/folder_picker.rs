//! Lets the owner point at a folder, a model file or a backup. It only names it: using it is up to the core.

use skerry_core::Core;
use skerry_protocol::{ErrorCode, MediaRef, Problem, Reply};
use tauri::{AppHandle, Manager, WebviewWindow, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};
use tokio::sync::{Mutex, oneshot};

use crate::windows::Kind;

/// Held while the dialog is open, so that neither a double click nor script can stack them up.
static DIALOG: Mutex<()> = Mutex::const_new(());

pub async fn pick(window: &WebviewWindow) -> Reply<Option<String>> {
    ask(window, |dialog, chosen| {
        dialog.set_title("Choose a folder").pick_folder(|path| drop(chosen.send(path)))
    })
    .await
}

pub async fn pick_model_file(window: &WebviewWindow) -> Reply<Option<String>> {
    ask(window, |dialog, chosen| {
        dialog
            .set_title("Choose a model")
            .add_filter("GGUF", &["gguf"])
            .pick_file(|path| drop(chosen.send(path)));
    })
    .await
}

pub async fn pick_backup(window: &WebviewWindow) -> Reply<Option<String>> {
    ask(window, |dialog, chosen| {
        dialog.set_title("Choose a backup").pick_file(|path| drop(chosen.send(path)))
    })
    .await
}

pub async fn save_media(app: AppHandle, media: MediaRef, file_name: String) {
    let Some(window) = Kind::Chat.window(&app) else { return };
    let chosen = ask(&window, |dialog, chosen| {
        dialog
            .set_title(format!("Choose a folder for {file_name}"))
            .pick_folder(|path| drop(chosen.send(path)))
    });
    let saving = match chosen.await {
        Ok(Some(folder)) => app.state::<Core>().save_into(media, folder.into()).await.map(drop),
        other => other.map(drop),
    };
    if let Err(problem) = saving {
        tracing::warn!(%problem, "a file was not saved");
    }
}

/// `None` if the owner cancels.
pub async fn ask(
    window: &WebviewWindow,
    show: impl FnOnce(FileDialogBuilder<Wry>, oneshot::Sender<Option<FilePath>>),
) -> Reply<Option<String>> {
    let _open = DIALOG
        .try_lock()
        .map_err(|_| Problem::new(ErrorCode::Busy, "A dialog is open already. Finish that first."))?;
    let (sender, chosen) = oneshot::channel();
    let mut dialog = window.dialog().file().set_parent(window);
    // GTK would begin in "Recent", where it accepts no typed folder.
    if let Ok(home) = window.path().home_dir() {
        dialog = dialog.set_directory(home);
    }
    show(dialog, sender);
    let Some(path) = chosen.await.ok().flatten().and_then(|path| path.into_path().ok()) else {
        return Ok(None);
    };
    path.into_os_string().into_string().map(Some).map_err(|_| {
        Problem::new(ErrorCode::Invalid, "That path is not valid Unicode. Rename it, or choose another.")
    })
}
