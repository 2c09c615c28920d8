//! Ends a token's turn once the token has lost anything. Each call is checked anyway; this is for the
//! waits between calls, in which a model goes on talking or a question stays on the owner's screen.

use std::time::Duration;

use skerry_protocol::{ErrorCode, Problem};

use crate::{Assistant, Audience, Nodes};

/// By looking, because the change may be another process's.
const LOOK_EVERY: Duration = Duration::from_millis(100);

/// Never resolves for the owner.
pub(super) async fn loss(assistant: &Assistant, audience: &Audience, mut before: Nodes) -> Problem {
    if audience.token().is_none() {
        return std::future::pending().await;
    }
    loop {
        tokio::time::sleep(LOOK_EVERY).await;
        match assistant.nodes_for(audience) {
            Ok(now) if now.covers(&before) => before = now,
            Ok(_) => {
                return Problem::new(
                    ErrorCode::Closed,
                    "This token's access was narrowed, so its turn was stopped. Ask again.",
                );
            }
            Err(problem) => return problem,
        }
    }
}
