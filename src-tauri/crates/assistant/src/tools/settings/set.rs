use serde_json::json;
use skerry_nodes::SettingValue;
use skerry_protocol::{Change, ToolCall};

use super::{CATEGORIES, SettingName, in_words, label};
use crate::{
    tools::{About, Context, Found, Group, Operation, Output, Plan, Serves, Tool, ToolError},
    words::quoted,
};

const ABOUT: About = About {
    name: "settings_set",
    title: "Set",
    description: "Change one of the node's settings.",
    categories: CATEGORIES,
    groups: &[Group::Network],
    serves: Serves::Archipelago,
    paged: false,
    example: "set dns to quad9",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: SettingName,
    /// A switch takes on or off.
    #[schemars(extend("booleans" = true))]
    value: String,
}

pub fn tool() -> Tool {
    Tool::write(ABOUT, plan)
}

async fn plan(cx: Context, Args { setting, value }: Args) -> Result<Output, ToolError> {
    let setting = setting.find(&cx)?;
    let refusal =
        || ToolError::Invalid(format!("The setting {} takes {}.", setting.name, setting.describe()));
    let new = setting.accept(&value).ok_or_else(refusal)?;
    if value.contains(skerry_scrub::REDACTED) {
        return Err(ToolError::Invalid(
            "That name looks like a secret, and peers would see it. Choose another.".to_owned(),
        ));
    }
    let old = cx.reads(setting.category)?.setting(setting).await?;
    let from = in_words(setting, &old);
    if old.is(&new) || matches!(old, SettingValue::NoKiosk) {
        let already = if old.is(&new) { "already " } else { "" };
        let sentence =
            format!("On {}, {} is {already}{from}, so nothing was changed.", cx.place(), setting.title);
        return Ok(Output::Found(Found::saying(sentence)));
    }

    let mut consequences = new.consequences();
    let mut undo = None;
    if let SettingValue::Held(held) = &old {
        undo = held
            .again
            .as_ref()
            .map(|old| ToolCall::new(ABOUT.name, json!({ "setting": setting.name, "value": old.text() })));
        if undo.is_none() {
            consequences.push(
                "Skerry cannot set the present value again: that takes the node's dashboard.".to_owned(),
            );
        }
    }
    Ok(Output::Plan(Plan {
        verb: "Change",
        subject: setting.title.to_owned(),
        changes: vec![Change { what: label(setting), from, to: new.shown(quoted) }],
        values: Vec::new(),
        consequences,
        if_not_done: Vec::from_iter(
            setting
                .can_be_read()
                .then(|| cx.action("Read it again", "settings_get", json!({ "setting": setting.name }))),
        ),
        undo,
        operation: Operation::Setting(new),
    }))
}

const PHRASINGS: &str = r"
offer: set dns to quad9|turn off wifi|make the node hidden|turn on automatic updates
topic: setting|<dns>|<wifi>|relay|kiosk|transport|visibility|visible|private|discoverable|hidden|public
  |mesh only|off grid|rename|name|for updates (daily|every)|schedule|automatic|auto|quad9|cloudflare|mullvad
  |hide
<set> = set|change|switch|put|move|flip|make|update|point|swap|configure
<to> = [back|over] (to|as|on|at|into)
<owned> = [<machine> [is]]
<on_off> = on @value=on|off @value=off
<enable> = (enable|activate|allow|start|turn on|switch on|turn back on|re enable|reenable|power on) @value=on
  |(disable|deactivate|disallow|block|stop|kill|cut|turn off|switch off|shut off|shut down|power off)
  @value=off
<enable> <owned> <switch>
(turn|switch|flip|set|put|shut|toggle) <owned> <switch> [back] [to] <on_off>
set <switch> to (enabled @value=on|true @value=on|disabled @value=off|false @value=off)
^ <switch> <on_off>
(i want|i need|i would like) <switch> [turned|switched] <on_off>
<mind> (turning <on_off> <switch>|turning <switch> <on_off>|enabling <switch> @value=on
  |disabling <switch> @value=off)
((go|switch to|enter|use|(put|take|switch) <machine> [in|into|to]) @value=on|(leave|exit) @value=off)
  <mesh_only> @setting=mesh_only

<resolver> = ((quad9|quad 9|9 9 9 9) @value=quad9|(cloudflare|1 1 1 1) @value=cloudflare
  |(google|8 8 8 8) @value=google|mullvad @value=mullvad|(system [default]|default) @value=system) [is]
  @setting=dns
(<set>|reset|revert) <owned> <dns> [<to>|to use] <resolver> [dns]
(use|switch [over|back] to|change to|go with|go back to|move to|i want|set) <resolver> [for|as] <dns>
(make|have) <machine> use <resolver> [for] <dns>
^ <dns> to <resolver>
(use|switch [over] to) (quad9 @value=quad9|quad 9 @value=quad9) @setting=dns

<seen> = ((hidden|invisible|private|undiscoverable) @value=hidden
  |(discoverable|findable|visible) @value=discoverable|(public|publicly visible) @value=public)
  @setting=visibility
(<set>|turn) (<machine>|<owned> [network] visibility) [<to>|to be] <seen> [mode]
  [to (others|peers|other nodes|everyone|network)]
(i want|i would like) <machine> [to be] <seen>
make (me|us) <seen>
go <seen>
^ visibility [to] <seen>
hide <machine> [from (network|everyone|others|other nodes|discovery|peers|public)] @setting=visibility
  @value=hidden

<cadence> = ((manual|manually|manual only) @value=manual
  |(daily|daily (check|checks)|check daily|check only) @value=daily_check
  |(auto|automatic|automatically|auto (apply|install)|(install|apply) automatically) @value=auto_apply)
  @setting=update_schedule
<set> <owned> (<schedule>|updates) [<to>] <cadence>
(switch|change|go [back]) to <cadence> (updates|update checks|updating)
(((enable|activate|turn on|switch on) <auto_updates>|(turn|switch) <auto_updates> [back] on
  |^ <auto_updates> on) @value=auto_apply|((disable|deactivate|stop|turn off|switch off) <auto_updates>
  |(turn|switch) <auto_updates> off|^ <auto_updates> off) @value=manual) @setting=update_schedule
(install|apply) updates automatically @setting=update_schedule @value=auto_apply
auto (apply|install) updates @setting=update_schedule @value=auto_apply
(check for updates (daily|every day|once day)|(enable|turn on) daily update (check|checks))
  @setting=update_schedule @value=daily_check

<route> = (auto|automatic) @value=auto|fips @value=fips|tor @value=tor
<set> <transport> [<to>] <route>
(route|send) (<traffic>|<transport>) (over|through|via) <route>
use <route> for (<traffic>|<transport>)
<set> <kiosk_preset> [<to>] (auto @value=auto|large @value=large|balanced @value=balanced
  |native @value=native) [preset|mode]
<set> <kiosk_graphics> [<to>] (auto @value=auto|performance @value=performance|quality @value=quality) [mode]

<not_a_label> = be|<auxiliary>|<asking>|<condition>|<later>|<retraction>|<negation>|and|or|but|then|because
  |so|for|on|in|at|to|i|you|it|that|this|something|anything|whatever|(a|an)|thanks|thank|now|again|back|like
  |same|better|else|different|please|name
<label> = {value:label-<not_a_label>} @setting=name
(rename|re name) <machine> (to|as) <label>
(set|change|update|switch) ([<machine> [is]] name|<owned> hostname|name of <machine>) (to|as) <label>
(name|call) [this] <machine_word> <label> [from now on]
(only check for updates|check for updates only) (daily|every day|once day) @setting=update_schedule
  @value=daily_check
(make|have|let) (<machine>|updates) (update|install|apply|install updates)
  (automatically|itself|themselves|by itself) @setting=update_schedule @value=auto_apply
stop (auto updating|updating automatically|installing updates automatically) @setting=update_schedule
  @value=manual
(set|make|switch) <machine> [to] (auto update|update automatically) @setting=update_schedule @value=auto_apply
let (people|others|other nodes|peers) (find|discover) <machine> @setting=visibility @value=discoverable
";
