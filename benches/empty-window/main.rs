//! A Tauri window with nothing in it and nothing sealed. The benchmarks measure Skerry against it,
//! and the isolation tests use it to prove that each way out that they try is a real one.

#[path = "../../src-tauri/src/webkit_switches.rs"]
mod webkit_switches;

use tauri::{WebviewUrl, WebviewWindowBuilder, webview::NewWindowResponse};

#[tauri::command]
fn ready() {
    println!("ready");
}

fn main() -> tauri::Result<()> {
    webkit_switches::set();
    tauri::Builder::default()
        .invoke_handler(tauri::generate_handler![ready])
        .setup(|app| {
            // The size of Skerry's own window, and its label, whose capability allows `ready`.
            WebviewWindowBuilder::new(app, "chat", WebviewUrl::App("index.html".into()))
                .title("Empty")
                .inner_size(1180.0, 780.0)
                .on_new_window(|_, _| NewWindowResponse::Allow)
                .build()?;
            if std::env::args().any(|argument| argument == "--another-on-request") {
                let app = app.handle().clone();
                std::thread::spawn(move || {
                    std::io::stdin().read_line(&mut String::new())?;
                    // The size and the label of quick-ask.
                    WebviewWindowBuilder::new(&app, "quick", WebviewUrl::App("index.html".into()))
                        .inner_size(640.0, 440.0)
                        .build()
                });
            }
            Ok(())
        })
        .run(tauri::generate_context!("benches/empty-window/tauri.conf.json"))
}
