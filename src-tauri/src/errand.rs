//! What the owner or the core can ask for from outside the pages: by the tray, a notification, the
//! shortcut or a window's frame.

use serde::{Deserialize, Serialize};
use skerry_core::{Caller, Core};
use skerry_protocol::{Ask, ChatId, ErrorCode, Input, Manage, Place, Reply, SettingsPage, ToolCall};
use tauri::{AppHandle, Manager, async_runtime::spawn};

use crate::windows::{chat, quick, settings, terminal};

/// As JSON it is the id of a menu item.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Errand {
    Open,
    QuickAsk,
    Diagnose(ToolCall),
    ShowSkillRun(ChatId),
    Snooze { minutes: u32 },
    Settings(Option<SettingsPage>),
    Terminal,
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
            Self::Settings(page) => settings::open(app, page).await?,
            Self::Terminal => terminal::open(app).await?,
            Self::Quit => match core.confirm_quitting().await {
                // Declined, or asked already. No other fault may keep the owner from quitting.
                Err(problem) if matches!(problem.code, ErrorCode::Declined | ErrorCode::Busy) => {}
                _ => app.exit(0),
            },
        }
        Ok(())
    }
}

/// The chat belongs to the node in trouble, so that "restart it" goes there.
fn diagnosis(call: ToolCall) -> Ask {
    let node = call.args["node"].as_str().filter(|name| *name != "all").map(str::to_owned);
    Ask { node, ..Ask::new(Place::NewChat, Input::Call { call }) }
}
