use skerry_nodes::AppAction;
use skerry_protocol::Category;

use super::{AppArgs, change};
use crate::tools::{About, Group, Serves, Tool};

const ABOUT: About = About {
    name: "app_restart",
    title: "Restart",
    description: "Restart an app.",
    categories: &[Category::Apps],
    groups: &[Group::Apps, Group::General, Group::System, Group::Bitcoin],
    serves: Serves::AnyNode,
    paged: false,
    example: "restart APP",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::write(
        ABOUT,
        |cx, args: AppArgs| async move { change::plan(&cx, &args.app, AppAction::Restart).await },
    )
}

const PHRASINGS: &str = r"
offer: restart APP
topic: (restart|reboot|bounce) (<known_app>|bitcoin|it|everything|all)
hint: restart|reboot|bounce|kick|cycle
<restart> = restart|re start|reboot|bounce|cycle|power cycle|relaunch|recycle|kick|force restart|hard restart
  |reload|reinitialize|soft restart|kickstart|kick start
<a_restart> = [quick|good|little|fresh|another] (restart|reboot|bounce|kick|kick in (pants|butt)|power cycle)
<restart> <app>
(<mind>|try) (restarting|rebooting|bouncing|kicking) <app>
<app> (needs|could use|could do with|wants) (<a_restart>|restarting|rebooting|bouncing
  |to be (restarted|rebooted|bounced))
(give|<mind> giving) <app> <a_restart>
(time for|do|trigger|run) [quick] <named_app> (restart|reboot)
(do|run|need|i need) <a_restart> (of|on|for) <app>
quick (restart|reboot|bounce) (of|on|for) <app>
(i need|i want|need|get|can i get) <app> (restarted|rebooted|bounced)
^ <named_app> (restart|reboot) please
(turn|switch) <app> off and [then] [back] on
stop and [then] (start|restart) <app>
";
