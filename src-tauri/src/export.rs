//! Saves a chat where the owner says. The path comes from a native dialog, never from a window.

use skerry_core::{Caller, Core};
use skerry_protocol::{ChatId, ErrorCode, Everyday, ExportFormat, Manage, Problem, Reply};
use tauri::{Manager, WebviewWindow};

use crate::folder_picker;

/// False if the owner cancels.
pub async fn save_chat(window: &WebviewWindow, chat: ChatId, format: ExportFormat) -> Reply<bool> {
    let door = window.state::<Core>().door(Caller::ChatWindow);
    let title = door.chat(chat.clone(), None, 1).await?.chat.title;
    let (kind, extension) = match format {
        ExportFormat::Markdown => ("Markdown", "md"),
        ExportFormat::Json => ("JSON", "json"),
    };

    let chosen = folder_picker::ask(window, |dialog, chosen| {
        dialog
            .set_title("Export chat")
            .set_file_name(format!("{}.{extension}", file_stem(&title)))
            .add_filter(kind, &[extension])
            .save_file(|path| drop(chosen.send(path)));
    });
    let Some(path) = chosen.await? else { return Ok(false) };

    let text = door.export_chat(chat, format).await?;
    tokio::fs::write(&path, text).await.map_err(|error| {
        let message = format!("{path} could not be written ({error}). Choose another place.");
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
