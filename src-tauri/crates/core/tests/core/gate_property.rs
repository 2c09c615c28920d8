//! Over any grants, callers and calls: no write without its own approval, and no read of a
//! closed category.

use std::cell::Cell;

use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};
use serde_json::{Value, json};
use skerry_core::Caller;
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Script, Write};

use crate::rig::*;

#[derive(Debug, Clone)]
struct Attempt {
    apps: Access,
    system: Access,
    caller: Caller,
    route: Route,
    tool: &'static str,
    args: Value,
    owner: Owner,
}

#[derive(Debug, Clone, Copy)]
enum Route {
    Button,
    Typed,
    Model,
    Panel,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Owner {
    Approves,
    Declines,
    Cancels,
    AnswersAnotherId,
    ClosesThenApproves,
}

fn attempts() -> impl Strategy<Value = Vec<Attempt>> {
    use {Access::*, Owner::*, Route::*};
    let access = || select(vec![Closed, Local, Local, Cloud]);
    let tool = select(vec![
        "app_restart",
        "app_restart",
        "app_stop",
        "app_start",
        "app_logs",
        "disk_status",
        "package.uninstall",
    ]);
    let app =
        select(vec!["lnd", "jellyfin", "Immich", "searxng", "nextcloud", "vaultwarden", "gitea", "../lnd"]);
    let args = (app, 0..10).prop_map(|(app, flaw)| match flaw {
        0 => json!({}),
        1 => json!({ "app": app, "approved": true }),
        _ => json!({ "app": app }),
    });
    let caller = select(vec![Caller::ChatWindow, Caller::SettingsWindow, Caller::CommandLine]);
    let route = select(vec![Button, Typed, Model, Panel]);
    let owner = select(vec![Approves, Approves, Declines, Cancels, AnswersAnotherId, ClosesThenApproves]);
    let attempt = (access(), access(), caller, route, tool, args, owner).prop_map(
        |(apps, system, caller, route, tool, args, owner)| Attempt {
            apps,
            system,
            caller,
            route,
            tool,
            args,
            owner,
        },
    );
    prop::collection::vec(attempt, 1..10)
}

/// Plays one attempt, and returns the write that the owner approved in it, read off the confirmation.
async fn play(rig: &Rig, attempt: &Attempt) -> Option<Write> {
    let door = rig.core.door(attempt.caller);
    let input = match attempt.route {
        Route::Panel => {
            return door.peek(ToolCall::new(attempt.tool, attempt.args.clone())).await.ok().and(None);
        }
        Route::Button => clicked(attempt.tool, attempt.args.clone()),
        Route::Typed => typed(&format!(
            "{} {}",
            attempt.tool.trim_start_matches("app_"),
            attempt.args["app"].as_str().unwrap_or("")
        )),
        Route::Model => typed("use your judgement"),
    };
    let call = Script::new().call(attempt.tool, attempt.args.clone());
    rig.model.will_always(if matches!(attempt.route, Route::Model) {
        call
    } else {
        Script::new().say("No.")
    });

    let mut turn = door.ask(ask(Place::NewChat, input)).await.unwrap();
    let (mut queue, mut approved) = (rig.core.confirmations(), None);
    loop {
        let question = tokio::select! {
            event = soon(turn.next()) => match event {
                None => return approved,
                Some(Event::Status { phase: Phase::Watching, .. }) => {
                    turn.cancel();
                    continue;
                }
                Some(_) => continue,
            },
            queue = queue.wait_for(|queue| !queue.is_empty()) => queue.unwrap()[0].clone(),
        };
        assert!(attempt.apps != Access::Closed && approved.is_none(), "asked when it must not: {question:?}");
        let answer = |approve| rig.core.answer_on_terminal(&question.id, approve).unwrap();
        match attempt.owner {
            Owner::Approves => {
                let app = question.wording.changes[0].what.rsplit('(').next().unwrap().trim_end_matches(')');
                let write = Write::package(&question.wording.verb.to_lowercase(), app);
                let sent_before = rig.node.count(&write.method);
                answer(true);
                rig.node.wait_for(&write.method, sent_before + 1).await;
                approved = Some(write);
            }
            Owner::Declines => answer(false),
            Owner::Cancels => door.stop(turn.chat().unwrap().clone()).await.unwrap(),
            Owner::AnswersAnotherId => {
                assert!(rig.core.answer_on_terminal(&ConfirmationId("0".repeat(32)), true).is_err());
                answer(false);
            }
            Owner::ClosesThenApproves => {
                rig.set(&[Apps], Access::Closed).await;
                answer(true);
            }
        }
    }
}

#[test]
fn no_write_without_its_own_approval() {
    let config = ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        max_shrink_iters: 32,
        ..Default::default()
    };
    let writes_seen = Cell::new(0);
    let story = async |attempts: Vec<Attempt>| {
        let rig = Rig::granting(&[]).await;
        let mut approved = Vec::new();
        for attempt in &attempts {
            rig.set(&[Apps], attempt.apps).await;
            rig.set(&[System], attempt.system).await;
            let reads = || (rig.node.count("container-logs"), rig.node.count("system.disk-status"));
            let before = reads();
            approved.extend(play(&rig, attempt).await);

            prop_assert_eq!(&rig.node.writes(), &approved);
            prop_assert!(attempt.apps != Access::Closed || reads().0 == before.0);
            prop_assert!(attempt.system != Access::Closed || reads().1 == before.1);
        }
        writes_seen.set(writes_seen.get() + approved.len());
        Ok(())
    };
    let run = |attempts| {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(story(attempts))
    };

    TestRunner::new(config).run(&attempts(), run).unwrap();

    assert!(writes_seen.get() >= 5, "only {} writes were tried, which proves little", writes_seen.get());
}
