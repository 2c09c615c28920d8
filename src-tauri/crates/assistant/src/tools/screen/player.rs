use skerry_protocol::PlayerOrder;

use crate::tools::{About, Context, Found, Group, Serves, Show, Tool, ToolError};

const ABOUT: About = About {
    name: "player_control",
    title: "Player:",
    description: "Pause, resume or skip what Skerry is playing.",
    categories: &[],
    groups: &[Group::Skerry],
    serves: Serves::AnyNode,
    paged: false,
    example: "pause",
    phrasings: PHRASINGS,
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

const PHRASINGS: &str = r"
offer: pause|next track
topic: pause|unpause|playback|(next|previous) (song|track)
hint: skip|resume|player
<queued_item> = song|track|tune|episode|one
<in_player> = [this|that] (song|track|tune|episode|music|audio|podcast|movie|film|video|playback|player)
(pause [it|this|that|<in_player>]|stop (music|song|audio|podcast|playback|playing [music])) @order=pause
(! resume|unpause|play [it]|press play|hit play|(keep|continue|carry on|resume) playing
  |(resume|unpause|continue) (it|<in_player>)) @order=resume
([play|skip to|go to] next [<queued_item>]|skip [it|this|that|[this|that] <queued_item>]) @order=next
([play|go [back] to|back to] previous [<queued_item>]|go back <queued_item>) @order=previous
";
