//! The world of one test: a desk, a simulated node, and the app running on that desk.

mod app;
mod driver;
mod tour;
mod window;

use std::{
    fs,
    path::{Path, PathBuf},
};

use skerry_testkit::{Desk, ScriptedModel, SimNode};
use tokio::sync::{Semaphore, SemaphorePermit};

use self::driver::DEADLINE;
pub use self::{app::App, driver::until, tour::Tour, window::Window};

/// An app is several processes, and more at once only starve one another.
static SEATS: Semaphore = Semaphore::const_new(2);

pub struct Rig {
    pub desk: Desk,
    pub node: SimNode,
    _seat: SemaphorePermit<'static>,
}

impl Rig {
    /// As on a first run: the node is up, but Skerry has not heard of it.
    pub async fn fresh() -> Self {
        let seat = SEATS.acquire().await.unwrap();
        let built = Path::new(env!("CARGO_BIN_EXE_skerry-desktop")).parent().unwrap();
        // `make smoke` names the folder of an installed copy.
        let binaries = std::env::var_os("SKERRY_INSTALLED").map_or(built.to_owned(), Into::into);
        Self { desk: Desk::new(&binaries), node: SimNode::start_tls(), _seat: seat }
    }

    /// With the node added as "attic", and these categories open on it.
    pub async fn granting(categories: &[&str]) -> Self {
        let rig = Self::fresh().await;
        rig.desk.add_node("attic", &rig.node);
        for category in categories {
            rig.desk.skerry(&["grant", category]);
        }
        rig
    }

    /// Call it before [`Rig::launch`]. Without it there is no model.
    pub fn start_model(&mut self) -> ScriptedModel {
        let model = ScriptedModel::start();
        self.desk.ollama_host = model.url();
        model
    }

    pub async fn launch(&self) -> App<'_> {
        let mut command = self.desk.built("skerry-desktop");
        command.arg("--print-ready");
        App::start(self, command, Some("ready")).await
    }

    /// `ready` is the line to wait for, if a window opens.
    pub async fn launch_with(&self, option: &str, ready: Option<&str>) -> App<'_> {
        let mut command = self.desk.built("skerry-desktop");
        command.args(["--print-ready", option]);
        App::start(self, command, ready).await
    }

    pub async fn launch_unsealed_window(&self) -> App<'_> {
        App::start(self, self.desk.built("examples/empty-window"), Some("ready")).await
    }

    pub fn screenshot(&self, name: &str) {
        self.desk.screen.screenshot(&screenshot_path(name));
    }

    /// Waits until the browser has been sent somewhere, and returns every such address.
    pub async fn wait_for_browser(&self) -> Vec<String> {
        until("the browser", async || Some(self.desk.browsed()).filter(|opened| !opened.is_empty())).await
    }

    pub async fn wait_until_hidden(&self, title: &str) {
        until(&format!("{title:?} to go"), async || self.desk.screen.windows(title).is_empty().then_some(()))
            .await;
    }

    pub async fn choose_in_dialog(&self, title: &str, path: &Path) {
        let screen = &self.desk.screen;
        self.wait_for_focus(title).await;
        screen.press("ctrl+l");
        screen.xdotool(&["type", path.to_str().unwrap()]);
        until("the dialog to close", async || {
            // The dialog ignores the key while it is still looking the name up.
            let is_open = screen.focused_title().as_deref() == Some(title);
            is_open.then(|| screen.press("Return")).is_none().then_some(())
        })
        .await;
    }

    pub async fn wait_for_focus(&self, title: &str) {
        let focused = async || self.desk.screen.focused_title().filter(|focused| focused == title);
        until(&format!("{title:?} to have the focus"), focused).await;
    }
}

fn screenshot_path(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("screenshots");
    fs::create_dir_all(&folder).unwrap();
    folder.join(format!("{name}.png"))
}
