//! Rounds with a model: it speaks or calls tools, and gets their results, until it answers.
//! Nothing here trusts it. Each call passes the gate, and repeats and rounds are stopped in code.

use std::collections::HashSet;

use skerry_models::{Completion, ModelError, Replay};
use skerry_protocol::{Event, Outcome, Phase, Reply, ToolCall};
use skerry_store::{ContextUse, Preference, Sources};

use super::{
    Draft, Ending, Run,
    calls::Step,
    claims,
    fallback::{Lineup, Seated},
    on_the_clock,
    prompt::{Built, Exchange},
    read_ahead::Floor,
    speaker::{Occasion, Speaker},
};
use crate::{Caller, gate::Request, tools};

const MOST_CALLS_A_ROUND: usize = 8;
/// After this many rounds that brought nothing new, the model must answer.
const MOST_IDLE_ROUNDS: u32 = 3;

const REPEATED: &str = "You already made this call. Answer from its result above.";
const WITHHELD: &str = "Parts of this chat are open only to local models, so this model did not see them.";
const TRIMMED: &str = "Earlier parts of this chat did not fit the model's context, so it did not see them. Start a new \
                       chat, or raise the context size in Settings.";

pub(super) struct Conversation<'a> {
    text: &'a str,
    pub speaker: Speaker,
    lineup: Lineup,
    floor: Floor<'a>,
    pub this_turn: Vec<Exchange>,
    steps: Vec<Step>,
    made: HashSet<(bool, String)>,
}

impl Run {
    pub(super) async fn converse(&mut self, seated: Seated, lineup: Lineup, text: &str) -> Reply<Ending> {
        let assistant = self.assistant.clone();
        let rounds = assistant.store.preference(Preference::LIMITS)?.rounds;
        let mut talk = Conversation {
            text,
            speaker: self.speaker(seated, text)?,
            lineup,
            floor: assistant.reader.take_floor(),
            this_turn: vec![Exchange::user(text).made_from(self.sources.clone())],
            steps: Vec::new(),
            made: HashSet::new(),
        };

        self.check_action(&talk.speaker)?;
        talk.this_turn.extend(self.assignment.iter().map(|assignment| {
            Exchange::user(&assignment.surroundings()).made_from(assignment.asked_from.sources.clone())
        }));

        let mut idle_rounds = 0;
        for round in 1..=rounds {
            let must_answer = round == rounds || idle_rounds == MOST_IDLE_ROUNDS;
            let (completion, draft) = self.listen(&mut talk, must_answer).await?;
            if completion.calls.is_empty() {
                if let Some(assignment) = self.assignment.clone() {
                    return self.deliver(&assignment, &mut talk, (draft, completion.cut_short)).await;
                }
                let notice = talk.notice(&draft.text, self.caller);
                return Ok(Ending::Reply { draft, partial: completion.cut_short, notice });
            }
            if !draft.text.trim().is_empty() {
                let said = self.keep_reply(draft.clone(), false, None)?;
                talk.this_turn.push(Exchange::said(&said, draft.sources.clone()));
            }
            if must_answer {
                break;
            }
            let mut gained = false;
            for call in completion.calls.into_iter().take(MOST_CALLS_A_ROUND) {
                let Some(mut step) = self.call_once(&mut talk, call, &draft.sources).await? else { continue };
                if let Some(question) = &mut step.question {
                    if step.call.tool == "ask_user" {
                        question.by = draft.by;
                    }
                    return Ok(step.ending());
                }
                gained |= step.outcome == Outcome::Ok;
                talk.steps.push(step);
            }
            idle_rounds += u32::from(!gained);
        }
        Ok(talk.gathered())
    }

    fn speaker(&self, seated: Seated, text: &str) -> Reply<Speaker> {
        let on = Occasion {
            text,
            node: &self.node,
            mode: self.mode,
            chat: self.chat.as_ref(),
            request: self.request,
        };
        let mut speaker = Speaker::new(&self.assistant, seated, on)?;
        speaker.take_on(self.assignment.clone());
        if let Some((chat, group)) = on.chat.zip(speaker.group) {
            self.assistant.store.set_tool_group(chat, group.name())?;
        }
        Ok(speaker)
    }

    fn emit_token(&self, text: String) {
        if !text.is_empty() {
            self.emit(Event::Token { text });
        }
    }

    /// One reply, streamed to the door as it comes, from the first model of the chain that gives one.
    pub(super) async fn listen(
        &mut self,
        talk: &mut Conversation<'_>,
        must_answer: bool,
    ) -> Reply<(Completion, Draft)> {
        loop {
            let (speaker, nodes) = (&mut talk.speaker, self.nodes()?);
            let Built { prompt, sources, .. } =
                speaker.build(&self.assistant, &nodes, talk.text, &talk.this_turn, must_answer)?;
            let prepaid = match self.prepay(&mut talk.lineup.paying, &prompt).await? {
                Ok(prepaid) => prepaid,
                Err(error) => {
                    self.hand_over(talk, error).await?;
                    continue;
                }
            };
            // A deposit takes time, and a question minutes. A category may have closed meanwhile.
            let prepaid = match prepaid {
                Some(prepaid) if self.nodes()? != nodes => {
                    prepaid.give_back();
                    continue;
                }
                prepaid => prepaid,
            };
            self.status(Phase::Thinking, format!("{} is thinking", speaker.model.info().id));
            self.draft =
                Some(Draft { text: String::new(), by: speaker.by.clone(), sources: sources.clone() });

            let mut time_left = self.time_left;
            let mut stream = self.assistant.scrubber.streaming();
            let mut on_text = |text: &str| {
                self.draft.iter_mut().for_each(|draft| draft.text.push_str(text));
                self.emit_token(stream.push(text));
            };
            let replying = async {
                talk.floor.clear_for(&speaker.model, &prompt).await;
                match prepaid {
                    Some(prepaid) => prepaid.send(&mut on_text).await,
                    None => speaker.model.reply(&prompt, &mut on_text).await,
                }
            };
            let reply = on_the_clock(&mut time_left, replying).await?;
            self.emit_token(stream.finish());
            self.time_left = time_left;
            match reply {
                Ok(completion) => {
                    self.draft = None;
                    if let Some(chat) = &self.chat {
                        let context = ContextUse {
                            tokens: completion.usage.context_tokens(),
                            limit: speaker.model.context_tokens(),
                            trimmed_before: speaker.history.cut,
                        };
                        self.assistant.store.note_model_use(chat, &speaker.by, context)?;
                    }
                    let draft = Draft { text: completion.text.clone(), by: speaker.by.clone(), sources };
                    return Ok((completion, draft));
                }
                // Our estimate was low for this text. One more try, with half the room.
                Err(ModelError::ContextOverflow) if speaker.budget == speaker.model.prompt_budget() => {
                    speaker.budget /= 2
                }
                // The next model would be sent the same secret.
                Err(error @ ModelError::Blocked(_)) => return Err(error.into()),
                Err(error) => self.hand_over(talk, error).await?,
            }
        }
    }

    async fn hand_over(&mut self, talk: &mut Conversation<'_>, error: ModelError) -> Reply<()> {
        talk.lineup.note_failure(&talk.speaker.model, error);
        self.keep_unfinished()?;
        let seated = self.next_model(&mut talk.lineup).await?;
        talk.speaker = self.speaker(seated, talk.text)?;
        // The new model may be unable to see what the last one read.
        talk.made.clear();
        Ok(())
    }

    /// `None` for a repeat, which is answered without being run. `read` is what the model had read
    /// when it wrote the call: its arguments are made from that.
    async fn call_once(
        &mut self,
        talk: &mut Conversation<'_>,
        (call, replay): (ToolCall, Option<Replay>),
        read: &Sources,
    ) -> Reply<Option<Step>> {
        if let Some((result, mut sources)) = self.call_own_tool(&mut talk.speaker, &call)? {
            sources.add(read);
            let call = super::request::scrubbed(&self.assistant.scrubber, call);
            talk.this_turn.push(Exchange::called((call, replay), &result, sources));
            return Ok(None);
        }
        let tool = tools::find(&call.tool);
        let writes = tool.is_some_and(|tool| tool.writes());
        if let Some(args) = tool.and_then(|tool| tool.schema().check(&call.args).ok()) {
            let call =
                super::request::scrubbed(&self.assistant.scrubber, ToolCall::new(&call.tool, args.into()));
            if !talk.made.insert((writes, format!("{} {}", call.tool, call.args).to_lowercase())) {
                talk.this_turn.push(Exchange::called((call, replay), REPEATED, read.clone()));
                return Ok(None);
            }
        }
        if writes {
            // After a change, the same read may well give another answer.
            talk.made.retain(|(was_write, _)| *was_write);
        }
        let asker = format!(
            "{}, through the model {}",
            self.assistant.name_of(self.caller),
            talk.speaker.model.info().id
        );
        let request = Request { carried: read.clone(), ..talk.speaker.request.clone() };
        let step = self.call(&request, &asker, call).await?;
        talk.this_turn.push(Exchange::called(
            (step.call.clone(), replay),
            &step.for_model,
            step.sources.clone(),
        ));
        Ok(Some(step))
    }
}

impl Conversation<'_> {
    /// What the core adds to the model's words, so that they never have the last say on a write.
    pub fn notice(&self, reply: &str, caller: Caller) -> Option<String> {
        let writes: Vec<_> = self
            .steps
            .iter()
            .filter(|step| tools::find(&step.call.tool).is_some_and(|tool| tool.writes()))
            .collect();
        let mut notices: Vec<_> = writes
            .iter()
            .filter(|step| step.outcome != Outcome::Ok)
            .map(|step| step.sentence.as_str())
            .collect();
        notices.dedup();
        let tried: Vec<_> = writes.iter().map(|step| step.call.tool.as_str()).collect();
        notices.extend(claims::correction(reply, &tried));
        let fell_back = self.lineup.notice();
        notices.extend(fell_back.as_deref());
        notices.extend(self.speaker.was_withheld.then_some(WITHHELD));
        let Speaker { history, lost_results, .. } = &self.speaker;
        // The chat window draws a line at the cut, so once is enough there.
        let tells_of_cut = history.is_newly_cut || history.cut.is_some() && caller != Caller::ChatWindow;
        notices.extend((tells_of_cut || *lost_results).then_some(TRIMMED));
        (!notices.is_empty()).then(|| notices.join(" "))
    }

    /// The core's own summary, for a model that never got to an answer.
    fn gathered(self) -> Ending {
        let mut sources = Sources::default();
        let mut sentences = Vec::new();
        for step in self.steps.iter().filter(|step| step.outcome != Outcome::Invalid) {
            sources.add(&step.sources);
            if !sentences.contains(&step.sentence.as_str()) {
                sentences.push(&step.sentence);
            }
        }
        let text = match sentences.is_empty() {
            true => {
                "The model gave no usable answer. Ask in other words, or choose another model in Settings."
                    .to_owned()
            }
            false => format!("The model did not finish, so here is what was found. {}", sentences.join(" ")),
        };
        Ending::instant(text, sources)
    }
}
