use skerry_protocol::PlayerOrder;

use crate::tools::{About, Context, Found, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "player_control",
    title: "Player:",
    description: "Pause, resume or skip what Skerry is playing.",
    categories: &[],
    serves: Serves::AnyNode,
    paged: false,
    example: "pause",
    phrasings: include_str!("player.phrasings"),
};

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    order: PlayerOrder,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

/// It names nothing that plays, since it has no category.
async fn run(cx: Context, Args { order }: Args) -> Result<Found, ToolError> {
    let (done, impossible) = match order {
        PlayerOrder::Pause => ("Paused.", "Nothing is playing."),
        PlayerOrder::Resume => ("Carrying on.", "Nothing is paused."),
        PlayerOrder::Next => ("Skipped to the next one.", "Nothing comes next in the queue."),
        PlayerOrder::Previous => ("Gone back.", "There is nothing to go back to."),
    };
    Ok(match cx.player_orders()?.contains(&order) {
        true => Found { show: Some(Show::Player(order)), ..Found::saying(done) },
        false => Found::saying(impossible),
    })
}
