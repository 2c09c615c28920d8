use futures::future::join_all;
use serde_json::json;
use skerry_nodes::{NodeError, Setting, SettingValue};
use skerry_protocol::{Action, Badge, CardBody, Icon, Item, Tone};

use super::{CATEGORIES, SettingName, in_words, label, open_settings};
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::counted,
};

const ABOUT: About = About {
    name: "settings_get",
    title: "Show the setting",
    description: "Read the node's settings.",
    categories: CATEGORIES,
    groups: &[Group::Network, Group::Skerry],
    serves: Serves::Archipelago,
    paged: false,
    example: "show the node settings",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    setting: Option<SettingName>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

type Row = (&'static Setting, Result<SettingValue, NodeError>);

async fn run(cx: Context, Args { setting }: Args) -> Result<Found, ToolError> {
    let wanted = match setting {
        Some(name) => vec![name.find(&cx)?],
        None => open_settings(&cx)?,
    };
    let rows = read(&cx, &wanted).await?;
    let errors: Vec<_> = rows.iter().filter_map(|(_, value)| value.as_ref().err()).collect();
    let heard_nothing = rows.iter().all(|(_, value)| matches!(value, Err(_) | Ok(SettingValue::Unreported)));
    if let Some(&error) = errors.first().filter(|_| heard_nothing) {
        return Err(error.clone().into());
    }

    let place = cx.place();
    let (sentence, actions) = match rows.as_slice() {
        [(setting, Ok(value))] => (
            format!("On {place}, {} is {}.", setting.title, in_words(setting, value)),
            other_choices(&cx, setting, value),
        ),
        _ => {
            let unread = if errors.is_empty() {
                String::new()
            } else {
                format!("; {} could not be read", errors.len())
            };
            (format!("Here are {} of {place}{unread}.", counted(rows.len() as u64, "setting")), Vec::new())
        }
    };
    let body = CardBody::List { items: rows.iter().map(item).collect(), more: 0 };
    Ok(Found {
        sentence,
        card: Some(cx.card("Settings", body, actions)),
        records: rows.iter().map(record).collect(),
        show: None,
    })
}

async fn read(cx: &Context, wanted: &[&'static Setting]) -> Result<Vec<Row>, ToolError> {
    let mut readings = Vec::new();
    for settings in wanted.chunk_by(|a, b| a.category == b.category) {
        readings.push(cx.reads(settings[0].category)?.settings(settings));
    }
    Ok(wanted.iter().copied().zip(join_all(readings).await.into_iter().flatten()).collect())
}

fn other_choices(cx: &Context, setting: &'static Setting, now: &SettingValue) -> Vec<Action> {
    let choices = setting.choices().iter().filter_map(|choice| setting.accept(choice));
    choices
        .filter(|choice| !now.is(choice) && !matches!(now, SettingValue::NoKiosk))
        .map(|choice| {
            let args = json!({ "setting": setting.name, "value": choice.text() });
            cx.action(&format!("Set to {}", choice.text()), "settings_set", args)
        })
        .collect()
}

fn item((setting, value): &Row) -> Item {
    let row = Item { icon: Some(Icon::Setting), title: label(setting), ..Item::default() };
    match value {
        Ok(held @ SettingValue::Held(_)) => Item { value: Some(in_words(setting, held)), ..row },
        Ok(other) => Item { detail: Some(format!("It is {}.", in_words(setting, other))), ..row },
        Err(error) => {
            Item { detail: Some(error.to_string()), badge: Some(Badge::new("Unknown", Tone::Warning)), ..row }
        }
    }
}

fn record((setting, value): &Row) -> String {
    let now = value.as_ref().map_or("could not be read".to_owned(), |value| in_words(setting, value));
    format!("{}: {now}; takes {}", setting.name, setting.describe())
}

const PHRASINGS: &str = r"
offer: show the node settings|which dns am i using?|is the node discoverable?
topic: setting|settings|<dns>|<wifi>|relay|relaying|kiosk|transport|visibility|visible|discoverable|hidden
  |public|private|mesh only|off grid|rename|hostname|name|schedule|quad9|cloudflare|mullvad|fips
hint: automatic|automatically|auto|hide|call
<auto_updates> = (auto|automatic|unattended) (update|updates|updating|upgrades)|autoupdate|autoupdates
<schedule> = (update|updates|upgrade) (schedule|policy|mode|setting|settings|frequency|checks|checking)
  |<auto_updates>
<relay> = [bitcoin|btc|transaction] (relay|relaying) [bitcoin] [for peers|to peers]
<mesh_only> = (mesh only|meshonly|off grid|offgrid) [mode]
<switch> = <wifi> @setting=wifi_radio|<relay> @setting=bitcoin_relay|<mesh_only> @setting=mesh_only
  |([<relay>] peer requests|relay requests|peer relay requests) @setting=relay_peer_requests
  |(<relay> [over|via] http|http <relay>) @setting=relay_http
  |(<relay> [over|via] https|https <relay>) @setting=relay_https
  |(<relay> [over|via] tor|tor <relay>) @setting=relay_tor
<traffic> = federation @setting=transport_federation|(peer|peers) @setting=transport_peers
  |peer (files|file) @setting=transport_peer_files|(messaging|messages|message) @setting=transport_messaging
  |mesh (file sharing|files) @setting=transport_mesh_file_sharing
<transport> = <traffic> (transport|traffic)|transport (for|of) <traffic>|transport <traffic>
<kiosk> = kiosk [display|screen]
<kiosk_preset> = (<kiosk> [preset|size|scale|scaling|resolution]|display preset) @setting=kiosk_preset
<kiosk_graphics> = ([<kiosk>] graphics [mode|preset]) @setting=kiosk_graphics
<provider> = quad9|quad 9|cloudflare|google|mullvad
also: <status>|setting|settings|set|configured|config|using|use|used|enabled|disabled|turned|switched|off|or
  |active|mode|value|allowed|option|preference|chosen|selected|pointed|pointing
any: <switch>|<transport>|<kiosk_preset>|<kiosk_graphics>|<schedule> @setting=update_schedule
any: <dns> @setting=dns ~ <provider>|who|provider|handles
any: (i|we|<machine>) (using|on|use) (quad9|cloudflare|mullvad) @setting=dns
any: (visibility|discoverability) @setting=visibility ~ network|level
any: (visible|discoverable|hidden|public|private|findable) @setting=visibility + (is|am|are) (<machine>|i|we)
  |<machine> is ~ publicly|others|other (people|nodes)|peers|network
can (people|others|other (people|nodes)|anyone|peers) (see|find|discover) <machine> @setting=visibility
any: (name|hostname|called|named) @setting=name + <machine> + what|<show>|^ <machine> name $
[<show>|what is] hostname @setting=name
any: (automatically|automatic|by itself|on (it is|their) own|itself|how often) @setting=update_schedule
  + update|updates|updating|updated ~ install|installed|apply|applied|manual
any: <machine> [is] (settings|config|configuration)|(current|all|transport|network) settings
  |(what are|list) settings|settings (on|for|of) <machine>|transport preferences
  |how is <machine> (configured|set up)
";
