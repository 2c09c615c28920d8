use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_start",
    title: "Start",
    description: "Start a stopped app.",
    category: Some(Category::Apps),
    serves: Serves::AnyNode,
    paged: false,
    example: "start APP",
    phrasings: &[
        "(start|boot|fire up|spin up|start up|boot up|bring up|turn on|switch on|power on|power up) <app> [again|back up]",
        "(start|fire|spin|boot|bring) <app> [back] up [again]",
        "(turn|switch|power) <app> [back] on [again]",
        "bring <app> (back|online|back online)",
        "get <app> (running|going|started|back up) [again]",
    ],
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Start).await },
    )
}
