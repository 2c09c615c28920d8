use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_start",
    title: "Start",
    description: "Start a stopped app.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "start APP",
    phrasings: include_str!("start.phrasings"),
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Start).await },
    )
}
