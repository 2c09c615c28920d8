use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Serves, Tool};

const ABOUT: About = About {
    name: "app_restart",
    title: "Restart",
    description: "Restart an app.",
    category: Some(Category::Apps),
    serves: Serves::AnyNode,
    paged: false,
    example: "restart APP",
    phrasings: &[
        "(restart|re start|reboot|bounce|cycle|power cycle|relaunch) <app> [again]",
        "<app> (needs|could use) (restart|reboot|bounce|restarting|rebooting)",
        "give <app> (restart|reboot|bounce|kick)",
        "turn <app> off and [back] on [again]",
    ],
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Restart).await },
    )
}
