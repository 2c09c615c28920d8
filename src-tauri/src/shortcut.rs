//! The global shortcut for quick-ask. Its plugin keeps a thread, so it starts with the first shortcut.

use parking_lot::Mutex;
use skerry_core::Core;
use skerry_protocol::{ErrorCode, Problem, Reply};
use tauri::{AppHandle, Manager, Wry};
use tauri_plugin_global_shortcut::{GlobalShortcut, GlobalShortcutExt, Modifiers, Shortcut, ShortcutState};

use crate::{
    errand::Errand,
    windows::{on_main_thread, problem, quick},
};

const ON_WAYLAND: &str = "On Wayland only the desktop itself can have global shortcuts. In its keyboard \
    settings, give one the command `skerry-desktop --quick`.";

/// Why the stored shortcut could not be taken at the start.
static TROUBLE: Mutex<Option<String>> = Mutex::new(None);

pub async fn restore(app: AppHandle) {
    if let Ok(Some(keys)) = app.state::<Core>().shortcut()
        && let Err(problem) = take(&app, &keys).await
    {
        tracing::warn!("{problem}");
        *TROUBLE.lock() = Some(problem.message);
    }
}

/// The old shortcut stays unless the new one works.
pub async fn change(app: &AppHandle, keys: Option<String>) -> Reply<()> {
    let core = app.state::<Core>();
    let old = core.shortcut()?.and_then(|keys| parse(&keys).ok());
    let new = match &keys {
        Some(keys) => Some(take(app, keys).await?),
        None => None,
    };
    if let Some((old, shortcuts)) =
        old.filter(|old| Some(*old) != new).zip(app.try_state::<GlobalShortcut<Wry>>())
        // Twice, because on X11 the library leaves the release in its buffer until its next request.
        && let Err(error) = shortcuts.unregister(old).and_then(|()| shortcuts.unregister(old))
    {
        tracing::warn!(%error, "the old shortcut could not be given back");
    }
    *TROUBLE.lock() = None;
    core.keep_shortcut(keys)
}

pub fn trouble() -> Option<String> {
    is_on_wayland().then(|| ON_WAYLAND.to_owned()).or_else(|| TROUBLE.lock().clone())
}

async fn take(app: &AppHandle, keys: &str) -> Reply<Shortcut> {
    let shortcut = parse(keys)?;
    if is_on_wayland() {
        return Err(Problem::new(ErrorCode::Desktop, ON_WAYLAND));
    }
    on_main_thread(app, start_plugin).await.map_err(problem)?;
    let shortcuts = app.global_shortcut();
    if !shortcuts.is_registered(shortcut) && shortcuts.register(shortcut).is_err() {
        let message = format!("{keys} is not free: another program may be using it. Choose other keys.");
        return Err(Problem::new(ErrorCode::Busy, message));
    }
    quick::prepare(app);
    Ok(shortcut)
}

fn start_plugin(app: &AppHandle) -> tauri::Result<()> {
    if app.try_state::<GlobalShortcut<Wry>>().is_some() {
        return Ok(());
    }
    let plugin = tauri_plugin_global_shortcut::Builder::new().with_handler(|app, _, event| {
        if event.state == ShortcutState::Pressed {
            Errand::QuickAsk.start(app);
        }
    });
    app.plugin(plugin.build())
}

fn parse(keys: &str) -> Reply<Shortcut> {
    let invalid = |message: &str| Problem::new(ErrorCode::Invalid, message);
    let shortcut: Shortcut =
        keys.parse().map_err(|_| invalid("That key cannot be a shortcut. Try a letter."))?;
    if !shortcut.mods.intersects(Modifiers::CONTROL | Modifiers::ALT | Modifiers::SUPER) {
        return Err(invalid("Hold Ctrl, Alt or Super too, or no other program could use that key."));
    }
    Ok(shortcut)
}

fn is_on_wayland() -> bool {
    cfg!(target_os = "linux") && std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn a_shortcut_needs_a_known_key_and_more_than_shift() {
        assert_eq!(["Ctrl+Alt+K", "Super+Space"].map(|keys| parse(keys).is_ok()), [true; 2]);
        assert_eq!(["", "K", "Shift+K", "Ctrl+", "Ctrl+Banana"].map(|keys| parse(keys).is_ok()), [false; 5]);
    }
}
