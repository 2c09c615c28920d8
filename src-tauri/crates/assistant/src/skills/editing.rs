//! The owner's edit of a result. It replaces the model's reply in the run's history and keeps that
//! reply's sources, so a model sees the edit exactly when it may see what was edited.

use serde_json::json;
use skerry_protocol::{ChatId, ErrorCode, FieldValues, MessageBody, Problem, Reply};
use skerry_store::{NewMessage, SkillResult, StoredMessage};

use super::{Assignment, runs};
use crate::{Assistant, gate::Request, turn};

impl Assistant {
    pub fn edit_skill_result(&self, run: &ChatId, rows: Vec<FieldValues>) -> Reply<()> {
        turn::check_length(&json!(rows).to_string())?;
        let node = self.node_under_review(run)?;
        if rows.is_empty() {
            return Err(Problem::new(
                ErrorCode::Invalid,
                "A result cannot be empty. Dismiss the run instead.",
            ));
        }
        let assignment = Assignment::of(self, run)?.ok_or_else(runs::no_such_run)?;
        let result = self.store.skill_run(run)?.and_then(|it| it.result).ok_or_else(runs::no_such_run)?;
        let form = assignment.form(&self.fleet.nodes()?, &Request::by_owner(node));
        let rows: Vec<_> = rows.into_iter().map(|row| self.scrubbed_values(row)).collect();
        // A faulty edit is kept too, since the follow-up may be to mend it.
        let rows = form.check(&rows).unwrap_or(rows);

        let messages = self.store.messages(run, None, runs::MOST_MESSAGES_READ)?;
        let turn =
            messages.into_iter().skip_while(|stored| Some(stored.message.id) != result.request).skip(1);
        let reply = turn
            .take_while(|stored| !matches!(stored.message.body, MessageBody::User { .. }))
            .filter(|stored| matches!(stored.message.body, MessageBody::Reply { .. }))
            .last();
        if let Some(StoredMessage { mut message, for_model, sources }) = reply
            && let MessageBody::Reply { text, .. } = &mut message.body
        {
            *text = form.reply_for(&rows);
            self.store.replace_message(
                run,
                message.id,
                &NewMessage { body: message.body, for_model, sources },
            )?;
        }
        Ok(self.store.set_skill_result(run, &SkillResult { rows, ..result })?)
    }
}
