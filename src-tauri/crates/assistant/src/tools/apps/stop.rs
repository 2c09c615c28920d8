use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_stop",
    title: "Stop",
    description: "Stop an app.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "stop APP",
    phrasings: include_str!("stop.phrasings"),
};

pub fn tool() -> Tool {
    Tool::write(ABOUT, |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Stop).await })
}
