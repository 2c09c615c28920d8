mod applying;
mod erasing;
mod files;
mod hostile;
mod runs;

use std::fs;

use serde_json::{Value, json};
use skerry_core::Door;
use skerry_protocol::*;

use crate::rig::{Rig, soon};

const TWO_SETTINGS: &str =
    r#"{"changes": [{"setting": "dns", "value": "quad9"}, {"setting": "visibility", "value": "public"}]}"#;

impl Rig {
    fn put_skill(&self, name: &str, file: impl AsRef<[u8]>) {
        let folder = self.core.home().path().join("skills").join(name);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("SKILL.md"), file).unwrap();
    }

    async fn start_skill(&self, skill: &str, text: &str) -> ChatId {
        self.chat
            .start_skill_run(Some(skill.into()), SkillOrigin::default(), values(json!({})), text.into())
            .await
            .unwrap()
    }

    async fn run_skill(&self, skill: &str, text: &str) -> SkillRunView {
        settled(&self.chat, &self.start_skill(skill, text).await).await
    }

    async fn run_from(&self, skill: Option<&str>, origin: SkillOrigin, fields: Value) -> SkillRunView {
        let run = self.chat.start_skill_run(skill.map(Into::into), origin, values(fields), "Help me".into());
        settled(&self.chat, &run.await.unwrap()).await
    }

    async fn follow_up(&self, view: &SkillRunView, input: Input) -> SkillRunView {
        self.chat.continue_skill_run(view.run.id.clone(), input).await.unwrap();
        settled(&self.chat, &view.run.id).await
    }

    async fn apply(&self, view: &SkillRunView) -> Reply<Applied> {
        self.chat.apply_skill_run(view.run.id.clone(), view.rows.clone()).await
    }

    async fn restore_latest(&self) {
        let entry = self.settings.activity(None, 1).await.unwrap().remove(0);
        self.settings.restore_snapshot(entry.id).await.unwrap();
    }
}

fn file(name: &str, more_front_matter: &str) -> String {
    format!(
        "---\nname: {name}\ndescription: Does a thing.\n{more_front_matter}---\n\nThe manual of {name}.\n"
    )
}

fn values(object: Value) -> FieldValues {
    serde_json::from_value(object).unwrap()
}

async fn view_where(door: &Door, run: &ChatId, wanted: impl Fn(&SkillProgress) -> bool) -> SkillRunView {
    soon(async {
        let mut view = door.skill_run(run.clone(), None).await.unwrap();
        while !wanted(&view.run.progress) {
            view = door.skill_run(run.clone(), Some(view.revision)).await.unwrap();
        }
        view
    })
    .await
}

async fn settled(door: &Door, run: &ChatId) -> SkillRunView {
    view_where(door, run, |progress| !matches!(progress, SkillProgress::Working { .. })).await
}

fn failure(view: &SkillRunView) -> &Problem {
    let SkillProgress::Failed { problem } = &view.run.progress else { panic!("it did not fail: {view:#?}") };
    problem
}
