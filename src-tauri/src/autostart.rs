//! Starting at login. The system's own entry is the only record of the choice.

use auto_launch::{AutoLaunch, AutoLaunchBuilder};
use skerry_core::Core;
use skerry_protocol::{ErrorCode, Problem, Reply};
use tauri::{AppHandle, Manager};

pub fn is_on(app: &AppHandle) -> bool {
    entry(app).and_then(|entry| entry.is_enabled()).unwrap_or(false)
}

pub fn switch(app: &AppHandle, on: bool) -> Reply<()> {
    entry(app).and_then(|entry| if on { entry.enable() } else { entry.disable() }).map_err(|error| {
        let message =
            format!("The login entry could not be changed ({error}). Use the system's own settings.");
        Problem::new(ErrorCode::Storage, message)
    })
}

fn entry(app: &AppHandle) -> auto_launch::Result<AutoLaunch> {
    let mut program = tauri::process::current_binary(&app.env())?.display().to_string();
    if cfg!(target_os = "linux") {
        program = exec_word(&program);
        if std::env::var_os("SKERRY_HOME").is_some() {
            let home = format!("SKERRY_HOME={}", app.state::<Core>().home().path().display());
            program = format!("env {} {program}", exec_word(&home));
        }
    }
    AutoLaunchBuilder::new().set_app_name("Skerry").set_app_path(&program).set_args(&["--hidden"]).build()
}

/// One argument of a desktop entry's `Exec`, which is unescaped twice: as a value, then as a command.
fn exec_word(word: &str) -> String {
    let escaped = word.chars().map(|c| match c {
        '\\' => r"\\\\".to_owned(),
        '"' | '`' | '$' => format!(r"\\{c}"),
        '%' => "%%".to_owned(),
        '\n' => r"\n".to_owned(),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::exec_word;

    #[test]
    fn an_odd_path_stays_one_argument() {
        assert_eq!(exec_word(r#"/my apps/100%/$a"b\c"#), r#""/my apps/100%%/\\$a\\"b\\\\c""#);
    }
}
