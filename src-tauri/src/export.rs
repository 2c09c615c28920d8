//! Saves a chat where the owner says. The path comes from a native dialog, never from a window.

use skerry_core::{Caller, Core};
use skerry_protocol::{ChatId, ErrorCode, Everyday, ExportFormat, Manage, Problem, Reply};
use tauri::{Manager, WebviewWindow};
use tauri_plugin_dialog::DialogExt;
use tokio::sync::{Mutex, oneshot};

/// Held while the dialog is open, so that script cannot stack them up.
static DIALOG: Mutex<()> = Mutex::const_new(());

/// False if the owner cancels.
pub async fn save_chat(window: &WebviewWindow, chat: ChatId, format: ExportFormat) -> Reply<bool> {
    let _open = DIALOG.try_lock().map_err(|_| {
        Problem::new(ErrorCode::Busy, "Another chat is being saved. Finish that first, then try again.")
    })?;
    let door = window.state::<Core>().door(Caller::ChatWindow);
    let title = door.chat(chat.clone(), None, 1).await?.chat.title;
    let (kind, extension) = match format {
        ExportFormat::Markdown => ("Markdown", "md"),
        ExportFormat::Json => ("JSON", "json"),
    };

    let (sender, chosen) = oneshot::channel();
    window
        .dialog()
        .file()
        .set_parent(window)
        .set_title("Export chat")
        .set_file_name(format!("{}.{extension}", file_stem(&title)))
        .add_filter(kind, &[extension])
        .save_file(|path| drop(sender.send(path)));
    let Some(path) = chosen.await.ok().flatten().and_then(|path| path.into_path().ok()) else {
        return Ok(false);
    };

    let text = door.export_chat(chat, format).await?;
    tokio::fs::write(&path, text).await.map_err(|error| {
        let message = format!("{} could not be written ({error}). Choose another place.", path.display());
        Problem::new(ErrorCode::Storage, message)
    })?;
    Ok(true)
}

/// The chat window can set any title, so the name keeps nothing that could make it a path.
fn file_stem(title: &str) -> String {
    let words: Vec<_> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "chat".to_owned() } else { words.join("-").chars().take(60).collect() }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn a_title_becomes_a_plain_file_name() {
        assert_eq!(file_stem("Why is LND slow?"), "Why-is-LND-slow");
        assert_eq!(file_stem("../../.config/autostart/x"), "config-autostart-x");
        assert_eq!(file_stem("磁盘 空间"), "磁盘-空间");
        assert_eq!(file_stem("..."), "chat");
        assert_eq!(file_stem(&"é".repeat(200)).chars().count(), 60);
    }
}
