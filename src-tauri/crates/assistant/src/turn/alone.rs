//! A turn that one given model answers by itself, for scoring it: no instant path and no fallback.

use std::sync::Arc;

use skerry_models::{Model, ModelError};
use skerry_protocol::{Ask, Input, Place, Reply};
use tokio::sync::oneshot;

use super::{
    Ending, Run, Turn,
    fallback::{Lineup, Seated},
};
use crate::{Assistant, Audience, Caller};

pub(super) struct Alone {
    model: Model,
    failure: oneshot::Sender<ModelError>,
}

impl Assistant {
    /// Grants and confirmations apply as ever. If the model fails, the receiver has why by the turn's end.
    pub async fn ask_alone(
        self: &Arc<Self>,
        model: Model,
        text: &str,
    ) -> Reply<(Turn, oneshot::Receiver<ModelError>)> {
        let (failure, why) = oneshot::channel();
        let ask = Ask::new(Place::NewChat, Input::Text { text: text.to_owned() });
        Ok((self.start(Caller::CommandLine, ask, Some(Alone { model, failure })).await?, why))
    }
}

impl Run {
    pub(super) async fn converse_alone(
        &mut self,
        Alone { model, failure }: Alone,
        text: &str,
    ) -> Reply<Ending> {
        // A node's own model counts as outside, since no node of this assistant is that one.
        let audience = if model.runs_on_this_computer() { Audience::LOCAL } else { Audience::OUTSIDE };
        self.converse(Seated { model, audience }, Lineup::empty(failure), text).await
    }
}
