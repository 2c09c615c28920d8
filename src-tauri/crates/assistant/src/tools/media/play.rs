use skerry_protocol::Category;

use super::wish::{Choice, Kind, Wish};
use crate::tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "media_play",
    title: "Play",
    description: "Play the owner's music, playlist, podcast or film.",
    categories: &[Category::Media],
    groups: &[Group::Library, Group::Collections],
    serves: Serves::AnyNode,
    paged: false,
    example: "play Blue Train",
    phrasings: PHRASINGS,
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: Option<String>,
    kind: Option<Kind>,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run).for_owner_only()
}

async fn run(cx: Context, Args { query, kind }: Args) -> Result<Found, ToolError> {
    cx.player_orders()?;
    let wish = Wish::new(query.unwrap_or_default().trim(), kind);
    if let Some(Choice { sentence, items, shown_in }) = wish.best_in(&cx.everywhere_with_media()?).await? {
        return Ok(Found { show: Some(Show::Play { items, shown_in }), ..Found::saying(sentence) });
    }
    let remark = cx.music_problem().await?.map(|problem| format!(" Some music is out of reach. {problem}"));
    Ok(Found::saying(format!("Found nothing{} to play.{}", wish.matching(), remark.unwrap_or_default())))
}

const PHRASINGS: &str = r"
topic: play|put on|listen to|playlist
hint: hear
<play> = play|put on|throw on|start playing|listen to
<play_kind> = (song|track) @kind=song|(album|record) @kind=album|(artist|band) @kind=artist
  |playlist @kind=playlist|(film|movie) @kind=film|podcast @kind=podcast
# A title may hold any word, so only what marks another kind of request is kept out.
<not_playable> = with (it|that|this)|(that|this|those|one|mode|theme|movie|film|podcast) $|<known_app>
  |(and|then) (then|restart|stop|start|install|show|tell|turn)|unless|something (good|nice|else|like)
  |on (spotify|youtube|tv|netflix)|(is|does) not (work|working)|button
<playable> = {query:words-<not_playable>}
<play> [some] <playable>
<play> (something|anything|[some] (music|songs)) (by|from) <playable>
(<play>|watch) <play_kind> [called] <playable>
<play> <playable> playlist @kind=playlist
<play> ([some] (music|songs|tunes)|something|anything) @kind=song
";
