//! Attaches WebDriver to an app that is already running. The benchmark of the grids uses it too.

use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    process::Command,
    time::{Duration, Instant},
};

use serde_json::json;
use skerry_testkit::Desk;
use thirtyfour::{Capabilities, WebDriver};
use tokio::{net::TcpStream, process::Child};

/// Generous, because it is only ever waited out by a test that fails.
pub const DEADLINE: Duration = Duration::from_secs(90);

/// Returns the address at which the app will let a driver in.
pub fn allow(app: &mut Command) -> String {
    let inspector = free_address().to_string();
    app.env("TAURI_WEBVIEW_AUTOMATION", "true").env("WEBKIT_INSPECTOR_SERVER", &inspector);
    inspector
}

/// The driver's process ends when it is dropped.
pub async fn attach(desk: &Desk, inspector: &str) -> (WebDriver, Child) {
    let address = free_address();
    let mut command = desk.command("WebKitWebDriver");
    command.args([
        "--host=127.0.0.1",
        &format!("--port={}", address.port()),
        &format!("--target={inspector}"),
    ]);
    let process = spawn(command);
    until("WebDriver to listen", async || TcpStream::connect(address).await.ok()).await;

    // The HTTP client wants a TLS provider even for plain HTTP. Another test may have set it.
    #[allow(deprecated, reason = "ring is the one provider that the workspace links")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let mut capabilities = Capabilities::new();
    capabilities.set("pageLoadStrategy", json!("none")).unwrap();
    let driver = WebDriver::new(format!("http://{address}"), capabilities).await.unwrap();
    // The session ends with the two processes.
    driver.clone().leak().unwrap();
    (driver, process)
}

pub fn spawn(command: Command) -> Child {
    let program = command.get_program().to_owned();
    let started = tokio::process::Command::from(command).kill_on_drop(true).spawn();
    started.unwrap_or_else(|error| panic!("{} did not start: {error}", program.display()))
}

/// Neither WebDriver nor X announces a change, so this looks until it sees one.
pub async fn until<T>(awaited: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(found) = look().await {
            return found;
        }
        assert!(started.elapsed() < DEADLINE, "gave up waiting for {awaited}");
        tokio::time::sleep(Duration::from_millis(40)).await;
    }
}

/// Neither program can be told to take a free port and name it.
fn free_address() -> SocketAddr {
    TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().local_addr().unwrap()
}
