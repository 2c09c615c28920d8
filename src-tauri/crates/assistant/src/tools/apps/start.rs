use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Group, Serves, Tool};

const ABOUT: About = About {
    name: "app_start",
    title: "Start",
    description: "Start a stopped app.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General],
    serves: Serves::AnyNode,
    paged: false,
    example: "start APP",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Start).await },
    )
}

const PHRASINGS: &str = r"
offer: start APP
topic: (start|spin up|fire up|turn on) (<known_app>|bitcoin|it)
hint: start|boot|spin|fire|turn on|back on
(start|boot|fire up|spin up|start up|startup|boot up|bring up|bring back|bring back up|bring online|turn on
  |turn back on|switch on|power on|power up|wake up|wake|run|kick off|resume|unpause|enable|crank up
  |start back up) <app> [back up]
(start|fire|spin|boot|bring|wake|power|crank) <app> [back] up
(turn|switch|power|put|flip) <app> [back] on
(bring|put) <app> (back|online|back online)
(get|i need|i want|need) <app> [back] (running|going|started|up|online|up and running|turned on|back on)
<mind> (starting|starting up|firing up|spinning up|turning on) <app> [up]
<app> needs (starting|to be started)
";
