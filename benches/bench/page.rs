//! The real app, with scripts run in its windows.

#[path = "../../tests/desktop/harness/driver.rs"]
mod driver;

use serde_json::Value;
use skerry_testkit::Desk;
use thirtyfour::WebDriver;
use tokio::process::Child;

use crate::running::Running;

pub struct Scripted {
    pub app: Running,
    driver: WebDriver,
    _driver_process: Child,
}

impl Scripted {
    pub async fn start(desk: &Desk) -> Self {
        let mut command = desk.built("skerry-desktop");
        let inspector = driver::allow(&mut command);
        let app = Running::start(command.arg("--print-ready"));
        let (driver, _driver_process) = driver::attach(desk, &inspector).await;
        Self { app, driver, _driver_process }
    }

    /// Scripts run in the chat window until this names another, such as `quick.html`.
    pub async fn turn_to(&self, page: &str) {
        driver::until(page, async || {
            for window in self.driver.windows().await.ok()? {
                self.driver.switch_to_window(window).await.ok()?;
                if self.driver.current_url().await.ok()?.as_str().contains(page) {
                    return Some(());
                }
            }
            None
        })
        .await;
    }

    /// Awaits `call`, which may use the functions of `script` and `page.js`.
    pub async fn run<T: serde::de::DeserializeOwned>(&self, script: &str, call: &str) -> Result<T, String> {
        let ending = format!("({call}).then(done, (error) => done(String(error)));");
        let whole = [include_str!("page.js"), script, &ending].join("\n");
        let reply = self.driver.execute_async(whole, Vec::<Value>::new()).await;
        let reply = reply.map_err(|error| error.to_string())?;
        reply.convert().map_err(|_| reply.json().to_string())
    }
}
