//! One run of the app. The test starts it and WebDriver only attaches, so the test can signal it
//! and see how it ends.

use std::{
    process::{Command, ExitStatus, Stdio},
    thread,
};

use serde_json::json;
use thirtyfour::WebDriver;
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Child,
    time::timeout,
};

use super::{
    DEADLINE, Rig, Window,
    driver::{self, spawn},
    until,
};

pub struct App<'a> {
    pub(super) rig: &'a Rig,
    pub(super) driver: WebDriver,
    process: Child,
    _web_driver: Child,
}

impl<'a> App<'a> {
    pub(super) async fn start(rig: &'a Rig, mut command: Command, ready: Option<&str>) -> Self {
        let inspector = driver::allow(&mut command);
        command.stdout(Stdio::piped());
        let mut process = spawn(command);
        let mut lines = BufReader::new(process.stdout.take().unwrap()).lines();
        if ready.is_some() {
            let line = timeout(DEADLINE, lines.next_line()).await.expect("the window becomes usable");
            assert_eq!(line.unwrap().as_deref(), ready);
        } else {
            rig.node.wait_for_followers(1).await;
        }
        tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });

        let (driver, web_driver) = driver::attach(&rig.desk, &inspector).await;
        Self { rig, driver, process, _web_driver: web_driver }
    }

    pub async fn chat(&self) -> Window<'_> {
        self.window("/chat.html", "Skerry").await
    }

    pub async fn settings(&self) -> Window<'_> {
        self.window("/settings.html", "Skerry: settings").await
    }

    pub async fn terminal(&self) -> Window<'_> {
        self.window("/terminal.html", "Skerry: terminal").await
    }

    pub async fn settings_at(&self, page: &str) -> Window<'_> {
        self.chat().await.invoke("open_settings", json!({ "page": page })).await.unwrap();
        self.settings().await
    }

    /// Waits for the confirmation window to show a question with these words in it.
    pub async fn confirmation(&self, words: &str) -> Window<'_> {
        // Looked up afresh each time, since the window of the question before may still be closing.
        let window = until(&format!("a question with {words:?}"), async || {
            let window = self.window("/confirm.html", "Skerry: confirm").await;
            let shown = window.try_run("return !!find('[role=alertdialog]', args)", json!(words)).await;
            (shown == Ok(json!(true))).then_some(window)
        })
        .await;
        self.rig.wait_for_focus("Skerry: confirm").await;
        window
    }

    pub async fn window(&self, page: &str, title: &'static str) -> Window<'_> {
        let handle = until(page, async || {
            for handle in self.driver.windows().await.ok()? {
                self.driver.switch_to_window(handle.clone()).await.ok()?;
                if self.driver.current_url().await.ok()?.as_str().contains(page) {
                    return Some(handle);
                }
            }
            None
        });
        Window { app: self, handle: handle.await, title }
    }

    pub async fn window_count(&self) -> usize {
        until("the list of windows", async || self.driver.windows().await.ok()).await.len()
    }

    pub async fn wait_until_only_chat_is_open(&self) {
        until("the other windows to close", async || (self.window_count().await == 1).then_some(())).await;
        self.rig.wait_for_focus("Skerry").await;
    }

    pub fn id(&self) -> u32 {
        self.process.id().unwrap()
    }

    /// `signal` is a name such as `TERM`.
    pub fn signal(&self, signal: &str) {
        skerry_testkit::Stranger(self.id()).signal(signal).unwrap();
    }

    pub async fn end_with(self, signal: &str) -> ExitStatus {
        self.signal(signal);
        self.exit_status().await
    }

    pub async fn exit_status(mut self) -> ExitStatus {
        timeout(DEADLINE, self.process.wait()).await.expect("the app exits").unwrap()
    }
}

impl Drop for App<'_> {
    fn drop(&mut self) {
        if let (true, Some(test)) = (thread::panicking(), thread::current().name()) {
            self.rig.screenshot(&format!("failed-{}", test.replace("::", "-")));
        }
    }
}
