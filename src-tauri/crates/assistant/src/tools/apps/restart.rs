use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_restart",
    title: "Restart",
    description: "Restart an app.",
    categories: &[Category::Apps],
    serves: Serves::AnyNode,
    paged: false,
    example: "restart APP",
    phrasings: include_str!("restart.phrasings"),
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Restart).await },
    )
}
