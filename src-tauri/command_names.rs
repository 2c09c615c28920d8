//! The app's own commands, for the build and for the test that tries each from every window.

/// Without this list every window may call every command. With it, a window may call only those
/// that its file in `capabilities/` names.
pub const COMMANDS: &[&str] = &[
    "ask",
    "close_window",
    "confirm",
    "desktop",
    "dismiss_quick",
    "everyday",
    "manage",
    "move_to_main",
    "open_settings",
    "pick_backup",
    "pick_folder",
    "pick_model_file",
    "ready",
    "report_unsaved",
    "save_chat",
    "settings_changed",
    "subscribe",
    "terminal",
];
