//! Checks views with axe-core, one after another, and fails at the end with all that it found.
//! With `SKERRY_TOUR` set, it also pictures each view in both themes, at 800x600 and at full size.

use std::{env, fs, thread};

use serde_json::{Value, json};

use super::Window;

const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/ui/node_modules/axe-core/axe.min.js");
const SMALL: [u64; 2] = [800, 600];
/// The screen, less a title bar.
const FULL: [u64; 2] = [1436, 872];

#[derive(Default)]
pub struct Tour {
    faults: Vec<String>,
}

impl Tour {
    /// Leaves the window at the size and in the theme that it had.
    pub async fn stop(&mut self, window: &Window<'_>, view: &str) {
        if !takes_pictures() {
            return self.stop_without_resizing(window, view).await;
        }
        park_pointer(window);
        let before = serde_json::from_value(window.size().await).unwrap();
        // Contrast goes by the theme, and what scrolls by the size, so two checks cover the four.
        for (name, size, checked) in [("small", SMALL, "light"), ("full", FULL, "dark")] {
            window.resize(size).await;
            self.picture(window, &format!("{view}-{name}"), &[checked]).await;
        }
        window.resize(before).await;
    }

    /// For a window of one size, or a menu, which a change of size closes.
    pub async fn stop_without_resizing(&mut self, window: &Window<'_>, view: &str) {
        park_pointer(window);
        if takes_pictures() {
            self.picture(window, view, &["light", "dark"]).await;
        } else {
            self.check(window, view).await;
        }
    }

    async fn picture(&mut self, window: &Window<'_>, view: &str, checked: &[&str]) {
        let before = window.run("return document.documentElement.dataset.theme", Value::Null).await;
        let set_theme = "document.documentElement.dataset.theme = args";
        for theme in ["light", "dark"] {
            let name = format!("{view}-{theme}");
            window.run(set_theme, json!(theme)).await;
            window.screenshot_alone(&format!("tour-{name}")).await;
            if checked.contains(&theme) {
                self.check(window, &name).await;
            }
        }
        window.run(set_theme, before).await;
    }

    async fn check(&mut self, window: &Window<'_>, view: &str) {
        let faults = window.accessibility_faults().await;
        self.faults.extend(faults.iter().map(|fault| format!("{view}: {fault}")));
    }
}

impl Drop for Tour {
    fn drop(&mut self) {
        self.faults.iter().for_each(|fault| eprintln!("{fault}"));
        assert!(self.faults.is_empty() || thread::panicking(), "the tour found the faults above");
    }
}

impl Window<'_> {
    /// What axe-core calls serious or critical, and whatever only a pointer can press.
    pub async fn accessibility_faults(&self) -> Vec<String> {
        if self.run("return !window.axe", Value::Null).await == true {
            let axe = fs::read_to_string(AXE).expect("make has installed the UI's packages");
            self.run(&axe, Value::Null).await;
        }
        self.wait_until_painted().await;
        serde_json::from_value(self.run(include_str!("../scripts/faults.js"), Value::Null).await).unwrap()
    }
}

/// So that no tooltip gets into a picture, or takes the next click.
fn park_pointer(window: &Window<'_>) {
    window.app.rig.desk.screen.xdotool(&["mousemove", "1439", "899"]);
}

fn takes_pictures() -> bool {
    env::var_os("SKERRY_TOUR").is_some()
}
