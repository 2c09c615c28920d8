//! What the owner can ask for from outside the windows: the tray, a notification, the shortcut.

use serde::{Deserialize, Serialize};
use skerry_core::{Caller, Core};
use skerry_protocol::{Ask, ChatId, Input, Manage, Place, Reply, SettingsPage, ToolCall};
use tauri::{AppHandle, Manager, async_runtime::spawn};

use crate::windows::{chat, quick, settings};

/// As JSON it is the id of a menu item.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    Open,
    QuickAsk,
    Diagnose(ToolCall),
    ShowSkillRun(ChatId),
    Snooze { minutes: u32 },
    Settings,
    Quit,
}

impl Errand {
    pub fn start(self, app: &AppHandle) {
        let app = app.clone();
        spawn(async move {
            if let Err(problem) = self.run(&app).await {
                tracing::error!("{problem}");
            }
        });
    }

    async fn run(self, app: &AppHandle) -> Reply<()> {
        let core = app.state::<Core>();
        match self {
            Self::Open => chat::raise(app),
            Self::QuickAsk => quick::open(app).await?,
            Self::Diagnose(call) => {
                let turn = core.door(Caller::ChatWindow).ask(diagnosis(call)).await?;
                chat::show(app, turn.chat().cloned());
                turn.detach();
            }
            Self::ShowSkillRun(run) => chat::show_skill_run(app, run),
            Self::Snooze { minutes } => core.door(Caller::SettingsWindow).snooze(minutes).await?,
            Self::Settings => settings::open(app, Some(SettingsPage::Desktop)).await?,
            Self::Quit => app.exit(0),
        }
        Ok(())
    }
}

/// The chat belongs to the node in trouble, so that "restart it" goes there.
fn diagnosis(call: ToolCall) -> Ask {
    let node = call.args["node"].as_str().filter(|name| *name != "all").map(str::to_owned);
    Ask { node, ..Ask::new(Place::NewChat, Input::Call { call }) }
}
