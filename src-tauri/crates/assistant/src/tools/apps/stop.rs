use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_stop",
    title: "Stop",
    description: "Stop an app.",
    category: Some(Category::Apps),
    serves: Serves::AnyNode,
    paged: false,
    example: "stop APP",
    phrasings: &[
        "(stop|halt|kill|shutdown|shut down|shut off|turn off|switch off|power off|power down|spin down|take down) <app>",
        "(shut|take|bring|spin|power) <app> down",
        "(shut|turn|switch|power) <app> off",
        "take <app> offline",
    ],
};

pub fn tool() -> Tool {
    Tool::write(ABOUT, |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Stop).await })
}
