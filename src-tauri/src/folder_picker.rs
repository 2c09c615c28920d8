//! Lets the owner point at a folder. It only names one: sharing it is the core's `add_folder`.

use skerry_protocol::{ErrorCode, Problem, Reply};
use tauri::{Manager, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tokio::sync::{Mutex, oneshot};

/// Held while the dialog is open, so that a double click does not open two.
static DIALOG: Mutex<()> = Mutex::const_new(());

/// `None` if the owner cancels.
pub async fn pick(window: &WebviewWindow) -> Reply<Option<String>> {
    let _open = DIALOG
        .try_lock()
        .map_err(|_| Problem::new(ErrorCode::Busy, "A folder is being chosen already. Finish that first."))?;
    let (sender, chosen) = oneshot::channel();
    let mut dialog = window.dialog().file().set_parent(window).set_title("Choose a folder");
    // GTK would begin in "Recent", where it accepts no typed folder.
    if let Ok(home) = window.path().home_dir() {
        dialog = dialog.set_directory(home);
    }
    dialog.pick_folder(|path| drop(sender.send(path)));
    let Some(path) = chosen.await.ok().flatten().and_then(|path| path.into_path().ok()) else {
        return Ok(None);
    };
    path.into_os_string().into_string().map(Some).map_err(|_| {
        Problem::new(
            ErrorCode::Invalid,
            "That folder's path is not valid Unicode. Rename it, or choose another.",
        )
    })
}
