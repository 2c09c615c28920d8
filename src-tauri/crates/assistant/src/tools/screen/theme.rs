use skerry_protocol::Theme;

use crate::tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "set_theme",
    title: "Set the theme to",
    description: "Set Skerry's colour theme.",
    categories: &[],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "dark mode",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    theme: Theme,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(_: Context, Args { theme }: Args) -> Result<Found, ToolError> {
    let sentence = match theme {
        Theme::System => "The theme now follows the system.",
        Theme::Dark => "The theme is now dark.",
        Theme::Light => "The theme is now light.",
    };
    Ok(Found { show: Some(Show::Theme(theme)), ..Found::saying(sentence) })
}

const PHRASINGS: &str = r"
offer: dark mode|light mode
topic: theme|dark|darker|bright|brighter|(light|night) (mode|theme)|appearance|eyes|colors|colours
<theme> = (dark|night) @theme=dark|(light|day|bright) @theme=light
  |(system|auto|automatic|os|system default|default) @theme=system
<look> = theme|appearance|color scheme|colour scheme|ui|interface|skerry|app
<glare> = [it is|this is|screen is] [way] too (bright|dark) [in here]|eyes (hurt|are (burning|tired))
[<glare>] [use|enable|activate|turn on|switch on|switch [back|over] to|change [back] to|go [back] to|go|set
  |follow|match|i (want|prefer|would like)|give|put on|back to|flip to
  |(put|set|switch) (it|<look>) (in|to|into|on)|can i (get|have)] <theme> (mode|theme) [on] [<glare>]
(turn|switch|put) <theme> (mode|theme) [back] on
[set|switch|change|make|put] <look> [back] [to] <theme> [mode]
[<glare>] (go|make (it|everything|screen)|switch [back|it] to|change to|back to)
  (dark @theme=dark|light @theme=light)
(make <look> (follow|match)|<look> should (follow|match)) (system|os) [theme|setting] @theme=system
((turn off|disable|switch off|exit) (dark|night) mode|[turn|switch] (dark|night) mode off) @theme=light
";
