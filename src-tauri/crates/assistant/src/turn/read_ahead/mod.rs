//! Has the model on this computer read a request's prompt while the owner is still writing it, since
//! reading is most of the wait. A draft is stored nowhere, and runs no tool.

mod reader;

use std::{sync::Arc, time::Duration};

use skerry_models::{Model, Prompt};
use skerry_protocol::{Ask, Input, Place, Reply};
use tokio::{sync::watch, time::timeout};

pub(super) use reader::Floor;
pub(crate) use reader::Reader;

use super::{
    fallback::{self, Seated},
    prompt::Exchange,
    request,
    speaker::{Occasion, Speaker},
};
use crate::{Assistant, Audience, instant};
use reader::Need;

/// Longer than the gaps in steady typing.
const PAUSE: Duration = Duration::from_millis(400);
/// How long a draft that needs nothing more is still followed.
const LINGER: Duration = Duration::from_secs(5);

/// Follows one spell of typing.
struct Follower {
    assistant: Arc<Assistant>,
    drafts: watch::Receiver<Ask>,
    /// Kept between keystrokes, because asking the server costs it more than they do.
    found: Option<Found>,
}

struct Found {
    pinned: Option<String>,
    /// The model that Enter would reach, if it is on this computer, and whether it is in memory.
    model: Option<(Model, bool)>,
}

impl Assistant {
    /// Returns at once.
    pub fn read_ahead(self: &Arc<Self>, draft: Ask) {
        if let Some(drafts) = self.reader.note(draft) {
            tokio::spawn(Follower { assistant: self.clone(), drafts, found: None }.follow());
        }
    }
}

impl Follower {
    async fn follow(mut self) {
        let mut has_paused = false;
        loop {
            let draft = self.drafts.borrow_and_update().clone();
            // Whatever is wrong with a draft is reported when it is sent.
            let is_settled = self.look(&draft, has_paused).await.unwrap_or(true);
            match timeout(if is_settled { LINGER } else { PAUSE }, self.drafts.changed()).await {
                Ok(Ok(())) => has_paused = false,
                Err(_) if !is_settled => has_paused = true,
                Ok(Err(_)) | Err(_) => return,
            }
        }
    }

    /// False if the same draft needs another look.
    async fn look(&mut self, draft: &Ask, has_paused: bool) -> Reply<bool> {
        let Input::Text { text } = &draft.input else { return Ok(true) };
        let (text, _) = request::typed(&self.assistant.scrubber, text)?;
        let mut is_fresh = false;
        let pinned = self.pinned(draft)?;
        if self.found.as_ref().is_none_or(|found| found.pinned != pinned) {
            (self.found, is_fresh) = (Some(self.find(pinned.clone()).await?), true);
        }
        loop {
            let Some((model, is_loaded)) = self.found.as_ref().and_then(|found| found.model.clone()) else {
                return Ok(true);
            };
            let Some(prompt) = self.prompt(draft, &text, &model, is_loaded).await? else { return Ok(true) };
            match self.assistant.reader.need(&model, &prompt, has_paused) {
                Need::Nothing => return Ok(true),
                Need::Later => return Ok(false),
                // As for a real request, where the model runs is checked just before anything is sent.
                Need::Read if !is_fresh => {
                    (self.found, is_fresh) = (Some(self.find(pinned.clone()).await?), true)
                }
                Need::Read if self.drafts.has_changed().is_err() => return Ok(true),
                Need::Read => return Ok(self.assistant.reader.read(model, prompt)),
            }
        }
    }

    fn pinned(&self, draft: &Ask) -> Reply<Option<String>> {
        Ok(match (fallback::wanted_pin(&self.assistant, draft.model.as_deref())?, &draft.place) {
            (Some(pin), _) => pin,
            (None, Place::Chat { chat }) => self.assistant.store.chat_models(chat)?.pinned,
            (None, Place::NewChat | Place::NewTemporaryChat | Place::Nowhere) => None,
        })
    }

    async fn find(&self, pinned: Option<String>) -> Reply<Found> {
        let model = match self.assistant.models.first_if_here(pinned.as_deref()).await? {
            Some(model) => Some((model.clone(), model.is_loaded().await)),
            None => None,
        };
        Ok(Found { pinned, model })
    }

    /// What Enter would send, unless reading it now could do more harm than good.
    async fn prompt(&self, draft: &Ask, text: &str, model: &Model, is_loaded: bool) -> Reply<Option<Prompt>> {
        let (assistant, nodes) = (&self.assistant, self.assistant.fleet.nodes()?);
        if instant::seems_to_take(&nodes, text) {
            return Ok(None);
        }
        let node = request::node_for(assistant, &nodes, &draft.place, draft.node.as_deref(), &draft.input)?;
        let chat = if let Place::Chat { chat } = &draft.place { Some(chat) } else { None };
        let on = Occasion {
            text,
            node: &node.id,
            mode: request::mode_for(assistant, draft)?,
            chat,
            request: None,
        };
        let mut speaker =
            Speaker::new(assistant, Seated { model: model.clone(), audience: Audience::LOCAL }, on)?;
        // Loading takes gigabytes, and other tools push the chat out of the cache. Neither is done on a guess.
        if (!is_loaded || speaker.changes_group)
            && instant::may_yet_take(assistant, &speaker.request, &nodes, text).await
        {
            return Ok(None);
        }
        Ok(Some(speaker.build(assistant, &nodes, text, &[Exchange::user(text)], false)?.prompt))
    }
}
