use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Group, Serves, Tool};

const ABOUT: About = About {
    name: "app_stop",
    title: "Stop",
    description: "Stop an app.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::System],
    serves: Serves::AnyNode,
    paged: false,
    example: "stop APP",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::write(ABOUT, |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Stop).await })
}

const PHRASINGS: &str = r"
offer: stop APP
topic: (stop|kill|shut down|turn off) (<known_app>|bitcoin|it|everything|all)
hint: stop|kill|shut|halt|turn off
<for_now> = for (tonight|night|today|day|bit|while|sec|second|moment|minute|time being)
(stop|halt|kill|shutdown|shut down|shut off|turn off|switch off|power off|power down|spin down|take down
  |bring down|quit|terminate|close|close down|pause|suspend|exit|force stop|kill off|wind down
  |pull plug on|stop running|disable) <app> [<for_now>]
(shut|take|bring|spin|power|wind) <app> down [<for_now>]
(shut|turn|switch|power|flip) <app> off [<for_now>]
(take|put) <app> (offline|to sleep)
(i need|i want|need|get) <app> (stopped|shut down|turned off|shut off|off)
<mind> ((stopping|killing|shutting down|turning off) <app>|(shutting|turning) <app> (down|off))
<app> needs (stopping|to be (stopped|shut down|turned off))
";
