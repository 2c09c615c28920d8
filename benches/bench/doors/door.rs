//! Times one use of a feature through one door, and checks its answer.

use std::{fmt, time::Instant};

use serde_json::{Value, json};
use skerry_testkit::ApiClient;

use super::{
    features::{Feature, Way},
    world::World,
    writes,
};
use crate::{calling::Server, page::Scripted, programs::try_timed, random};

pub const SCRIPT: &str = include_str!("window.js");

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Door {
    CommandLine,
    Http,
    Mcp,
    JoinedCommandLine,
    Window,
    QuickAsk,
}

/// The programs that run on one world.
pub struct Entrance<'a> {
    pub world: &'a World,
    pub api: ApiClient,
    pub server: Server,
    mcp: ApiClient,
    mcp_session: String,
    desktop: Option<Scripted>,
}

impl Door {
    /// Those before the desktop starts come first.
    pub const ALL: [Self; 6] =
        [Self::CommandLine, Self::Http, Self::Mcp, Self::JoinedCommandLine, Self::Window, Self::QuickAsk];

    /// A token's write needs the desktop's window.
    pub fn waits_for_desktop(self, feature: &Feature) -> bool {
        matches!((self, &feature.way), (Self::Http | Self::Mcp, Way::Write { .. }))
    }

    pub fn has(self, feature: &Feature) -> bool {
        match (&feature.way, self) {
            // It hands a request that opens a grid to the main window.
            (Way::Request { call, .. }, Self::QuickAsk) => call.tool != "media_search",
            // A token's web search waits for the owner.
            (Way::Request { call, .. }, Self::Http | Self::Mcp) => call.tool != "web_search",
            (Way::Request { .. }, _) | (Way::Write { .. }, Self::CommandLine) => true,
            // Whatever the write, most of the time is the window's opening.
            (Way::Write { call, .. }, _) => call.tool == "app_restart",
            (Way::ModelTurn { .. }, Self::Mcp) => false,
            (Way::ModelTurn { in_long_chat }, door) => !in_long_chat || door != Self::QuickAsk,
            (Way::Own { command, .. }, Self::CommandLine | Self::JoinedCommandLine) => command.is_some(),
            (Way::Own { window, .. }, Self::Window) => window.is_some(),
            (Way::Own { .. }, Self::Http | Self::Mcp | Self::QuickAsk) => false,
        }
    }
}

impl fmt::Display for Door {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::CommandLine => "command line",
            Self::Http => "HTTP",
            Self::Mcp => "MCP",
            Self::JoinedCommandLine => "command line to desktop",
            Self::Window => "window",
            Self::QuickAsk => "quick-ask",
        })
    }
}

impl<'a> Entrance<'a> {
    pub fn new(world: &'a World) -> Self {
        let (server, url) = Server::start(&world.setting);
        let [api, mcp] = world.tokens.each_ref().map(|token| ApiClient::new(&url, Some(token)));
        Self { world, api, server, mcp, mcp_session: String::new(), desktop: None }
    }

    pub async fn open(&mut self, door: Door) {
        let desk = &self.world.setting.desk;
        match door {
            Door::CommandLine | Door::Http | Door::Window => {}
            Door::Mcp => self.mcp_session = self.mcp.begin_mcp().await,
            Door::JoinedCommandLine => self.desktop = Some(Scripted::start(desk).await),
            Door::QuickAsk => {
                assert!(desk.built("skerry-desktop").arg("--quick").status().expect("it starts").success());
                self.desktop().turn_to("quick.html").await;
            }
        }
        self.desktop.iter().for_each(|desktop| desktop.app.wait_until_idle());
    }

    pub fn desktop(&self) -> &Scripted {
        self.desktop.as_ref().expect("the desktop runs")
    }

    /// With no desktop, `skerry serve` answers by itself again.
    pub fn quit_desktop(&mut self) {
        self.desktop = None;
    }

    /// In milliseconds, or else the wrong answer.
    pub async fn time(&self, door: Door, feature: &Feature, round: usize) -> Result<f64, String> {
        // No tool fits it, so it goes to the model.
        let musing = format!("tell me a story of {}", random::words(&mut random::numbers(round as u64), 2));
        let (millis, answer) = match door {
            _ if let Way::Write { text, .. } = &feature.way => {
                self.propose(door, &feature.way, text, round).await?
            }
            Door::CommandLine | Door::JoinedCommandLine => self.by_command(&feature.way, musing)?,
            Door::Http | Door::Mcp => self.by_api(door, &feature.way, &musing, round).await,
            Door::Window | Door::QuickAsk => self.by_window(&feature.way, &musing).await?,
        };
        let success = match (&feature.way, door) {
            (Way::Request { .. }, Door::Mcp) => r#""isError":false"#,
            (Way::Request { .. }, _) => r#""outcome":"ok""#,
            (Way::Write { .. }, _) => "declined",
            (Way::ModelTurn { .. } | Way::Own { .. }, _) => "",
        };
        let is_right = answer.contains(success) && answer.contains(&(feature.proof)(self.world));
        if is_right { Ok(millis) } else { Err(answer) }
    }

    async fn propose(
        &self,
        door: Door,
        way: &Way,
        text: &str,
        round: usize,
    ) -> Result<(f64, String), String> {
        let desk = &self.world.setting.desk;
        if door == Door::CommandLine {
            return writes::decline_on_terminal(desk, text);
        }
        self.desktop().app.wait_until_idle();
        let (owner, now) = (writes::decline_next(desk), writes::now());
        let (began, answer) = match door {
            Door::Window | Door::QuickAsk => {
                self.desktop().run(SCRIPT, &format!("propose({text:?})")).await?
            }
            Door::Http | Door::Mcp => (now, self.by_api(door, way, "", round).await.1),
            // It exits with the code for a no.
            _ => (now, self.by_command(way, String::new()).err().unwrap_or_default()),
        };
        match owner.join().expect("looking does not panic") {
            Some(asked) => Ok((asked - began, answer)),
            None => Err(answer),
        }
    }

    fn by_command(&self, way: &Way, musing: String) -> Result<(f64, String), String> {
        let mut skerry = self.world.setting.desk.built("skerry");
        skerry.arg("--json");
        try_timed(match way {
            Way::Request { text, .. } | Way::Write { text, .. } => skerry.args(["ask", text]),
            Way::ModelTurn { in_long_chat: false } => skerry.args(["ask", &musing]),
            Way::ModelTurn { in_long_chat: true } => {
                skerry.args(["ask", &musing, "--chat", &self.world.long_chats[0].0])
            }
            Way::Own { command, .. } => skerry.args(command.expect("it is a command")(self.world)),
        })
    }

    async fn by_api(&self, door: Door, way: &Way, musing: &str, round: usize) -> (f64, String) {
        let request = match way {
            Way::Request { call, .. } | Way::Write { call, .. } if door == Door::Mcp => {
                let params = json!({ "name": call.tool, "arguments": call.args });
                let message =
                    json!({ "jsonrpc": "2.0", "id": round + 1, "method": "tools/call", "params": params });
                self.mcp.post_mcp(&self.mcp_session, &message)
            }
            Way::Request { call, .. } | Way::Write { call, .. } => {
                self.api.post(&format!("/api/tools/{}", call.tool), &call.args)
            }
            Way::ModelTurn { in_long_chat } => {
                let chat = in_long_chat.then(|| &self.world.long_chats[1]);
                self.api.post("/api/chat", &json!({ "text": musing, "chat": chat }))
            }
            Way::Own { .. } => unreachable!("the API has only tools and turns"),
        };
        let started = Instant::now();
        let reply = request.send().await.expect("it answers").text().await.expect("the reply is whole");
        (started.elapsed().as_secs_f64() * 1000.0, reply)
    }

    async fn by_window(&self, way: &Way, musing: &str) -> Result<(f64, String), String> {
        let call = match way {
            Way::Request { text, .. } | Way::Write { text, .. } => {
                format!("askAnew({})", Value::from(text.as_str()))
            }
            Way::ModelTurn { in_long_chat: false } => format!("askAnew({musing:?})"),
            Way::ModelTurn { in_long_chat: true } => format!("openLongChat().then(() => ask({musing:?}))"),
            Way::Own { window, .. } => window.expect("the window has it")(self.world),
        };
        self.desktop().run(SCRIPT, &call).await
    }
}
