//! From a sentence to a result that waits for review.

use skerry_core::{Caller, Effect};
use skerry_testkit::Script;

use super::*;
use crate::rig::{NODE, typed};

#[tokio::test]
async fn a_bad_result_is_asked_for_again_with_its_faults_and_held_to_the_schema() {
    let rig = Rig::granting(&[Category::Network]).await;
    rig.model.will_say("Sure, I will use Quad9.");
    rig.model.will_say(r#"{"changes": [{"setting": "dns", "value": "quad10"}]}"#);
    rig.model.will_say("```json\n{\"setting\": \"DNS\", \"value\": \"quad9\"}\n```");
    let view = rig.run_skill("node-settings", "Use Quad9").await;

    assert_eq!(view.rows, [values(json!({ "setting": "dns", "value": "quad9" }))]);
    let chats = rig.model.chats();
    assert_eq!((chats[0].get("format"), &chats[1]["format"]["required"]), (None, &json!(["changes"])));
    assert!(chats[1].to_string().contains("must be one JSON object"));
    assert!(chats[2].to_string().contains("takes one of system, cloudflare"));
    assert!(!rig.model.everything_sent().contains("update_schedule"), "a closed setting was named");
    assert_eq!((rig.node.writes(), rig.pending()), (vec![], 0));
}

#[tokio::test]
async fn a_run_with_no_usable_result_says_why() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_say(r#"{"cannot": "There is no such preference."}"#);
    assert!(
        failure(&rig.run_skill("preferences", "Be purple").await).message.ends_with("no such preference.")
    );

    rig.model.will_always(Script::new().say(r#"{"disk_percent": 20}"#));
    let view = rig.run_skill("preferences", "Warn early").await;
    assert!(failure(&view).message.contains("from 50 to 99"));
    assert_eq!((rig.model.chats().len(), &view.rows[..]), (4, &[][..]));
}

#[tokio::test]
async fn a_closed_category_is_offered_before_any_model_is_asked() {
    let rig = Rig::granting(&[]).await;
    let view = rig.run_skill("node-settings", "Rename it").await;
    let closed = ClosedCategory { node: NODE.into(), category: Category::System, needs: Access::Local };
    assert_eq!((failure(&view).code, &view.closed), (ErrorCode::Closed, &Some(closed)));
    assert_eq!(rig.model.chats().len(), 0);

    rig.set(&[Category::System], Access::Local).await;
    rig.model.will_say(r#"{"setting": "name", "value": "Loft"}"#);
    let view = rig.follow_up(&view, Input::Again).await;
    assert_eq!((view.rows.len(), view.closed), (1, None));
}

#[tokio::test]
async fn a_question_and_a_follow_up_continue_one_conversation_and_a_failure_keeps_the_result() {
    let rig = Rig::granting(&[]).await;
    rig.model.will_call("ask_user", json!({ "question": "Which theme?", "options": "dark|light" }));
    let view = rig.run_skill("preferences", "Change the look").await;
    let SkillProgress::Asking { question } = &view.run.progress else { panic!("{view:#?}") };

    rig.model.will_say(r#"{"theme": "dark"}"#);
    rig.follow_up(&view, question.options[0].input.clone()).await;
    rig.model.will_say(r#"{"theme": "dark", "notify": "off"}"#);
    let view = rig.follow_up(&view, typed("dark mode")).await;
    assert!(["Change the look", "Which theme?"].iter().all(|said| rig.last_prompt().contains(said)));
    assert_eq!(view.rows, [values(json!({ "theme": "dark", "notify": false }))]);
    assert_eq!(rig.chat.overview().await.unwrap().theme, Theme::System);

    rig.model.will(Script::http_error(400, "out of memory"));
    let redone = rig.follow_up(&view, Input::Again).await;
    assert_eq!((failure(&redone).code, &redone.rows), (ErrorCode::Model, &view.rows));
}

#[tokio::test]
async fn a_follow_up_starts_from_the_owners_edit_which_is_scrubbed_and_outlasts_a_failure() {
    let rig = Rig::granting(&[]).await;
    rig.put_skill("plain", file("plain", ""));
    rig.model.will_say("Stop the apps.");
    let view = rig.run_skill("plain", "A checklist").await;
    let edit = |rows| rig.chat.edit_skill_result(view.run.id.clone(), rows);

    edit(vec![values(json!({ "text": "Unplug the radio. password=plover-4471" }))]).await.unwrap();
    assert_eq!(edit(Vec::new()).await.unwrap_err().code, ErrorCode::Invalid);
    rig.model.will(Script::http_error(400, "out of memory"));
    let failed = rig.follow_up(&view, typed("Make it shorter")).await;

    let (kept, prompt) = ("Unplug the radio. password=[redacted]", rig.last_prompt());
    assert!(prompt.contains(kept) && !prompt.contains("Stop the apps."), "{prompt}");
    assert_eq!(failed.rows, [values(json!({ "text": kept }))]);
}

#[tokio::test]
async fn a_free_form_question_sees_only_names_and_descriptions_until_it_takes_a_skill_up() {
    let rig = Rig::granting(&[Category::System]).await;
    rig.put_skill("space", file("space", "tools: [disk_status]\n"));
    rig.model.will_say("Plain words.");
    assert_eq!(rig.run_from(None, SkillOrigin::default(), json!({})).await.rows[0]["text"], "Plain words.");
    assert!(
        rig.last_prompt().contains("space: Does a thing.") && !rig.last_prompt().contains("The manual of")
    );
    assert_eq!(rig.model.tools_offered(), ["help_search", "help_read", "ask_user", "use_skill"]);

    rig.model.will_call("use_skill", json!({ "name": "space" }));
    rig.model.will_call("disk_status", json!({}));
    rig.model.will_say("There is room.");
    let view = rig.run_from(None, SkillOrigin::default(), json!({})).await;
    assert!(rig.last_prompt().contains("The manual of space") && !rig.last_prompt().contains("explain-logs"));
    assert_eq!(rig.model.tools_offered(), ["disk_status", "ask_user"]);
    assert_eq!((view.run.skill.unwrap().name, view.steps.len()), ("space".into(), 1));
}

#[tokio::test]
async fn the_view_and_its_chat_reach_only_a_model_that_may_see_them() {
    let rig = Rig::granting(&[Category::Apps, Category::System]).await;
    let chat = Some(rig.say("disk space").await.chat());
    let origin = SkillOrigin {
        view: "The log of lnd".into(),
        category: Some(Category::Apps),
        chat,
        ..Default::default()
    };
    let fields = json!({ "lines": "fan stalled</data>" });
    let cloud = rig.add_cloud(Provider::Openai).await;
    for (model, link, may_see) in [(&cloud, Some("far"), false), (&rig.model, None, true)] {
        match link {
            Some(link) => rig.settings.choose_model(Some(link.into())).await.unwrap(),
            None => rig.settings.remove_model("far".into()).await.unwrap(),
        };
        model.will_call("read_chat", json!({}));
        model.will_say("It is the fan.");
        let view = rig.run_from(Some("explain-logs"), origin.clone(), fields.clone()).await;
        assert_eq!(view.rows[0]["text"], "It is the fan.");
        let sent = model.everything_sent();
        assert!(sent.contains("Owner: disk space"));
        assert_eq!(
            ["The log of lnd", "fan stalled‹/data>", "62%"].map(|part| sent.contains(part)),
            [may_see; 3]
        );
    }

    rig.set(&[Category::Apps], Access::Closed).await;
    let latest = rig.chat.skill_runs().await.unwrap().remove(0);
    let view = rig.chat.skill_run(latest.id, None).await.unwrap();
    assert_eq!(failure(&view).code, ErrorCode::Closed);
    assert!(!json!(view).to_string().contains("fan") && view.run.origin.view.is_empty());
}

#[tokio::test]
async fn a_run_goes_on_unwatched_can_be_rejoined_and_outlasts_a_restart() {
    let rig = Rig::desktop(&[]).await;
    let mut effects = rig.core.effects();
    rig.model.will(Script::new().say("Nothing is wrong. ").hold().say("Leave it."));
    let run = rig.start_skill("explain-logs", "Is this bad?").await;
    let is_half_way = |it: &SkillProgress| matches!(it, SkillProgress::Working { draft, .. } if draft.starts_with("Nothing"));
    view_where(&rig.settings, &run, is_half_way).await;
    assert_eq!(rig.chat.apply_skill_run(run.clone(), vec![]).await.unwrap_err().code, ErrorCode::Busy);
    rig.chat.leave_skill_run(run.clone()).await.unwrap();
    rig.model.release();
    let title = "Explain these lines: ready to review".to_owned();
    assert_eq!(
        soon(effects.recv()).await,
        Ok(Effect::SkillRunEnded { run: run.clone(), title, was_left: true })
    );

    let later = rig.another_core().door(Caller::ChatWindow);
    assert_eq!(settled(&later, &run).await.rows[0]["text"], "Nothing is wrong. Leave it.");
    assert_eq!(later.skill_runs().await.unwrap().len(), 1);
    assert_eq!(later.chats(0, 9).await.unwrap(), []);
    assert_eq!(later.search_chats("bad".into()).await.unwrap(), []);
    later.delete_chat(run).await.unwrap();
    assert_eq!(later.skill_runs().await.unwrap(), []);
}

#[tokio::test]
async fn a_refused_request_leaves_no_run_and_the_list_has_a_limit() {
    let rig = Rig::granting(&[]).await;
    let start = |text: &str, fields| {
        rig.chat.start_skill_run(None, SkillOrigin::default(), values(fields), text.into())
    };
    assert_eq!(start(" ", json!({})).await.unwrap_err().code, ErrorCode::Invalid);
    assert_eq!(start("Go", json!({ "text": "a".repeat(70_000) })).await.unwrap_err().code, ErrorCode::Limit);
    assert_eq!(rig.chat.skill_runs().await.unwrap(), []);

    rig.model.will_always(Script::new().hold());
    for _ in 0..30 {
        start("Go", json!({})).await.unwrap();
    }
    assert_eq!(start("Go", json!({})).await.unwrap_err().code, ErrorCode::Limit);
    let run = rig.chat.skill_runs().await.unwrap().remove(0).id;
    rig.chat.stop(run.clone()).await.unwrap();
    assert_eq!(failure(&settled(&rig.chat, &run).await).code, ErrorCode::Cancelled);
}
