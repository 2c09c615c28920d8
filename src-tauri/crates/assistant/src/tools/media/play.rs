use skerry_protocol::Category;

use super::wish::{Choice, Kind, Wish};
use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "media_play",
    title: "Play",
    description: "Play the owner's music, playlist, podcast or film.",
    categories: &[Category::Media],
    serves: Serves::AnyNode,
    paged: false,
    example: "play Blue Train",
    phrasings: include_str!("play.phrasings"),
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
