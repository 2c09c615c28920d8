//! What is timed: each tool by its own example, and whatever else meets a large size.

use std::io::Write;

use skerry_protocol::{Category, Match, ToolCall, ToolInfo};
use skerry_testkit::Process;

use super::world::{MODEL_REPLY, OUTDATED_APP, STOPPED_APP, World};
use crate::{
    music_files::artist,
    random::{self, FIRST_SYLLABLE},
};

/// They act on the screen, and are done before it has drawn anything.
const UNTIMED: [&str; 5] = ["app_open", "media_play", "navigate", "player_control", "set_theme"];
/// The node's reply to these lists all its apps, as it does for any tool of that category.
const GET_EVERY_APP: [&str; 3] = ["health_check", "settings_get", "system_history"];

type Phrase = fn(&World) -> String;

pub struct Feature {
    pub name: String,
    pub job: Job,
    pub way: Way,
    /// What its answer must hold, since a wrong one could be quick too.
    pub proof: Phrase,
}

/// How much more there is to do at ten times the size.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    Same,
    Tenfold,
}

pub enum Way {
    /// HTTP and MCP make the call, and the other doors get the words.
    Request {
        text: String,
        call: ToolCall,
    },
    /// Timed until the owner is asked, who then says no.
    Write {
        text: String,
        call: ToolCall,
    },
    ModelTurn {
        in_long_chat: bool,
    },
    /// Its arguments on the command line, and its call of a function in `window.js`.
    Own {
        command: Option<fn(&World) -> Vec<String>>,
        window: Option<Phrase>,
    },
}

pub fn all(world: &World) -> Vec<Feature> {
    let mut features = examples(world);
    let here = |text: &str| format!("{text} on this computer");
    let requests: [(&str, String, Phrase); 5] = [
        ("disk space on all nodes", "disk space on all nodes".into(), |world| {
            format!("node-{}", world.nodes - 1)
        }),
        ("find songs", here(&format!("find songs by {}", sought_artist())), |_| sought_artist()),
        ("show artists", here("show my artists"), |_| " artists on".into()),
        ("show podcasts", here("show my podcasts"), |_| "no podcasts".into()),
        ("find files", here("find files named invoice"), |_| "Found nothing".into()),
    ];
    features.extend(requests.map(|(name, text, proof)| Feature {
        name: name.into(),
        job: Job::Tenfold,
        way: request(world, text),
        proof,
    }));
    features.extend([("a model's turn", false), ("a model's turn in the long chat", true)].map(
        |(name, in_long_chat)| Feature {
            name: name.into(),
            job: Job::Same,
            way: Way::ModelTurn { in_long_chat },
            proof: |_| MODEL_REPLY.into(),
        },
    ));
    features.extend(own_features());
    features
}

fn own_features() -> [Feature; 11] {
    let own = |name: &str, job, command, window, proof| Feature {
        name: name.into(),
        job,
        way: Way::Own { command, window },
        proof,
    };
    [
        own("list the chats", Job::Tenfold, Some(|_| arguments(&["chats", "list"])), None, |_| {
            "The long chat".into()
        }),
        own(
            "search the chats",
            Job::Tenfold,
            Some(|_| arguments(&["chats", "search", &sought_word()])),
            Some(|_| format!("searchChats({:?})", sought_word())),
            |_| sought_word(),
        ),
        own(
            "search the chats for two letters",
            Job::Tenfold,
            Some(|_| arguments(&["chats", "search", "ng"])),
            Some(|_| "searchChats('ng')".into()),
            |_| "The long chat".into(),
        ),
        own("open the long chat", Job::Same, None, Some(|_| "openLongChat()".into()), |_| "scripted".into()),
        own(
            "export the long chat",
            Job::Tenfold,
            Some(|world| arguments(&["chats", "export", &world.long_chats[0].0])),
            None,
            |_| "The long chat".into(),
        ),
        own(
            "open the apps",
            Job::Tenfold,
            None,
            Some(|_| "openPanel('1', '[aria-label=Apps] > li')".into()),
            |_| "Service".into(),
        ),
        own(
            "list the nodes",
            Job::Tenfold,
            Some(|_| arguments(&["node", "list"])),
            Some(|_| "openPanel('2', '[aria-label=Nodes] > li')".into()),
            |world| format!("node-{}", world.nodes - 1),
        ),
        own(
            "list the albums",
            Job::Tenfold,
            Some(|_| arguments(&["music", "albums"])),
            Some(|_| "openPanel('6', '[aria-label=Albums] [data-item]', '#section-albums')".into()),
            |_| FIRST_SYLLABLE.into(),
        ),
        own(
            "list the artists",
            Job::Tenfold,
            Some(|_| arguments(&["music", "artists"])),
            Some(|_| "openPanel('6', '[aria-label=Artists] [data-item]', '#section-artists')".into()),
            |_| FIRST_SYLLABLE.into(),
        ),
        own("list the tracks", Job::Tenfold, Some(|_| arguments(&["music", "tracks"])), None, |_| {
            sought_artist()
        }),
        own(
            "search the music",
            Job::Tenfold,
            Some(|_| arguments(&["music", "search", &sought_artist()])),
            Some(|_| format!("searchSongs({:?})", sought_artist())),
            |_| sought_artist(),
        ),
    ]
}

fn examples(world: &World) -> Vec<Feature> {
    let tools: Vec<ToolInfo> =
        serde_json::from_str(&world.setting.desk.skerry(&["--json", "tools"])).expect("the tools are listed");
    let is_timed = |tool: &ToolInfo| !tool.example.is_empty() && !UNTIMED.contains(&tool.name.as_str());
    let feature = |tool: ToolInfo| Feature {
        job: if tool.category == Some(Category::Apps) || GET_EVERY_APP.contains(&tool.name.as_str()) {
            Job::Tenfold
        } else {
            Job::Same
        },
        way: match request(world, example(&tool)) {
            Way::Request { text, call } if tool.write => Way::Write { text, call },
            read => read,
        },
        name: tool.name,
        proof: |_| String::new(),
    };
    tools.into_iter().filter(is_timed).map(feature).collect()
}

/// Skerry asks about no write that would change nothing.
fn example(tool: &ToolInfo) -> String {
    let app = match tool.name.as_str() {
        "app_start" => STOPPED_APP,
        "app_update" => OUTDATED_APP,
        _ => "lnd",
    };
    tool.example.replace("APP", app)
}

fn request(world: &World, text: String) -> Way {
    let (line, mut typing) = std::io::pipe().expect("a pipe is made");
    writeln!(typing, "{text}").expect("the request is typed");
    drop(typing);
    let printed = Process::start(world.setting.desk.built("skerry").arg("match"), line.into()).finish();
    let matched: Match = serde_json::from_str(&printed.expect("it is matched")).expect("a match is JSON");
    let call = matched.call.unwrap_or_else(|| panic!("{text:?} needs a model"));
    Way::Request { text, call }
}

fn sought_artist() -> String {
    artist(7)
}

fn sought_word() -> String {
    random::words(&mut random::numbers(0), 1)
}

fn arguments(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}
