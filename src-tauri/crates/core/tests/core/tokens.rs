//! A token sees and does only what is in its scope, by every route.

use serde_json::{Value, json};
use skerry_core::{Caller, Turn};
use skerry_protocol::{Category::*, *};
use skerry_store::Store;
use skerry_testkit::{Script, SimApp, SimNode};

use crate::rig::*;

fn scope(categories: &[Category]) -> Scope {
    let (nodes, categories) = (vec![NODE.to_owned()], categories.to_vec());
    Scope { nodes, categories, write: true, spend: false, calls_a_minute: None }
}

struct Holder<'a>(&'a Rig, Entered);

impl<'a> Holder<'a> {
    async fn of(rig: &'a Rig, name: &str, scope: Scope) -> Self {
        Self(rig, rig.settings.create_token(name.into(), scope).await.unwrap().token)
    }

    async fn ask(&self, ask: Ask) -> Reply<Turn> {
        self.0.core.token_door(&self.1)?.ask(ask).await
    }

    async fn begin(&self, input: Input) -> Turn {
        self.ask(ask(Place::NewChat, input)).await.unwrap()
    }

    async fn say(&self, text: &str) -> Heard {
        hear(self.begin(typed(text)).await).await
    }

    async fn call(&self, tool: &str, args: Value) -> Heard {
        hear(self.ask(ask(Place::Nowhere, clicked(tool, args))).await.unwrap()).await
    }

    async fn carry_on(&self, chat: ChatId, text: &str) -> Reply<Heard> {
        Ok(hear(self.ask(ask(Place::Chat { chat }, typed(text))).await?).await)
    }

    fn tools(&self) -> Vec<String> {
        self.0.core.token_door(&self.1).unwrap().tools().unwrap().into_iter().map(|tool| tool.name).collect()
    }
}

fn restart() -> Input {
    clicked("app_restart", json!({ "app": "lnd" }))
}

#[tokio::test]
async fn nothing_outside_its_scope_is_read_or_named_by_any_route() {
    let rig = Rig::desktop(&Category::ALL).await;
    let cellar = SimNode::start();
    rig.add_node("cellar", &cellar).await.unwrap();
    rig.set(&Category::ALL, Access::Local).await;
    rig.call("apps_list", json!({ "node": NODE })).await;
    cellar.forget_requests();
    let holder = Holder::of(&rig, "cron", Scope { write: false, ..scope(&[System]) }).await;

    let mut heard = Vec::new();
    for tool in rig.chat.tools(None).await.unwrap() {
        heard.push(holder.call(&tool.name, json!({})).await);
        heard.push(holder.call(&tool.name, json!({ "node": "all" })).await);
    }
    for (tool, args) in [("nonsense", json!({})), ("disk_status", json!({ "node": "loft" }))] {
        heard.push(holder.call(tool, args).await);
    }
    rig.model.will_call("apps_list", json!({}));
    rig.model.will_say("There.");
    heard.push(holder.say("use your judgement").await);
    assert!(
        rig.model
            .tools_offered()
            .iter()
            .all(|tool| !["navigate", "settings_set", "apps_list"].contains(&&**tool))
    );
    rig.model.go_down();
    for text in
        ["is nextcl running", "restart nosuchapp", "disk space on all nodes", "what about nextclod then"]
    {
        heard.push(holder.say(text).await);
    }
    assert!(holder.say("disk space").await.text().contains("attic has 684 GB"));
    rig.node.go_down();
    heard.extend([holder.say("is lnd running").await, holder.call("apps_list", json!({})).await]);

    let everything = format!("{heard:?} {}", rig.model.everything_sent()).to_lowercase();
    for hidden in ["cellar", "nextcloud", "apps { apps", "\"this computer\""] {
        assert!(!everything.contains(hidden), "{hidden}");
    }
    assert_eq!(holder.call("disk_status", json!({ "node": "cellar" })).await.outcomes(), [Outcome::Invalid]);
    let on_cellar = Ask { node: Some("cellar".into()), ..ask(Place::NewChat, typed("disk space")) };
    assert_eq!(holder.ask(on_cellar).await.err().unwrap().code, ErrorCode::NotFound);
    assert!(cellar.requests().is_empty());
    assert_eq!(rig.pending(), 0);
}

#[tokio::test]
async fn it_cannot_touch_the_owners_screen_or_choose_a_model() {
    let rig = Rig::desktop(&[Apps]).await;
    let (holder, mut effects) = (Holder::of(&rig, "cron", scope(&[Apps])).await, rig.core.effects());
    for text in ["dark mode", "open settings", "open jellyfin"] {
        assert_eq!(holder.say(text).await.outcomes(), [Outcome::Closed], "{text}");
    }
    let pinning = Ask { model: Some("auto".into()), ..ask(Place::NewChat, typed("hello")) };
    assert_eq!(holder.ask(pinning).await.err().unwrap().code, ErrorCode::Closed);
    assert_eq!(rig.chat.overview().await.unwrap().theme, Theme::System);
    assert!(effects.try_recv().is_err());
}

#[tokio::test]
async fn it_carries_on_only_its_own_chats_and_loses_history_with_its_category() {
    let rig = Rig::desktop(&[System, Apps]).await;
    let (holder, other) = (
        Holder::of(&rig, "cron", scope(&[System, Apps])).await,
        Holder::of(&rig, "other", scope(&[System])).await,
    );
    let (own, owners) = (holder.say("disk space").await, rig.say("disk space").await);
    let refusal = holder.carry_on(ChatId("none".into()), "disk space").await.unwrap_err();
    assert_eq!(holder.carry_on(owners.chat(), "disk space").await.unwrap_err(), refusal);
    assert_eq!(other.carry_on(own.chat(), "disk space").await.unwrap_err(), refusal);

    rig.model.will_always(Script::new().say("There."));
    holder.carry_on(own.chat(), "use your judgement").await.unwrap();
    assert!(rig.last_prompt().contains("684 GB"));
    rig.settings.change_token("cron".into(), scope(&[Apps])).await.unwrap();
    holder.carry_on(own.chat(), "use your judgement").await.unwrap();
    assert!(!rig.last_prompt().contains("684 GB"));

    // What the owner types there is not for the token.
    rig.say_after(&own, "disk space").await;
    assert_eq!(holder.carry_on(own.chat(), "disk space").await.unwrap_err(), refusal);
}

#[tokio::test]
async fn revoking_or_narrowing_from_another_process_ends_a_turn_and_its_question() {
    let rig = Rig::desktop(&[System, Apps]).await;
    let holder = Holder::of(&rig, "cron", scope(&[System, Apps])).await;
    let elsewhere = rig.another_core().door(Caller::SettingsWindow);

    rig.model.will(Script::new().hold().say("Too late."));
    let turn = holder.begin(typed("use your judgement")).await;
    rig.model.wait_for_chats(1).await;
    elsewhere.change_token("cron".into(), scope(&[Apps])).await.unwrap();
    assert_eq!(hear(turn).await.error(), ErrorCode::Closed);

    let turn = holder.begin(restart()).await;
    assert_eq!(rig.next_confirmation().await.wording.asker, "The token \"cron\"");
    elsewhere.revoke_token("cron".into()).await.unwrap();
    assert_eq!(hear(turn).await.error(), ErrorCode::BadToken);
    assert_eq!((rig.pending(), rig.node.writes()), (0, Vec::new()));
}

#[tokio::test]
async fn a_token_that_keeps_being_turned_down_stops_raising_the_window() {
    let rig = Rig::desktop(&[Apps]).await;
    let holder = Holder::of(&rig, "cron", scope(&[Apps])).await;
    for _ in 0..5 {
        let turn = holder.begin(restart()).await;
        rig.answer(false).await;
        hear(turn).await;
    }
    assert!(hear(holder.begin(restart()).await).await.text().contains("too often"));
    assert_eq!(holder.call("apps_list", json!({})).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn its_web_search_is_confirmed_once_it_has_read_node_data_in_any_call() {
    let rig = Rig::desktop(&[Search, System]).await;
    rig.node.edit_app("searxng", SimApp::start);
    let holder = Holder::of(&rig, "cron", scope(&[Search, System])).await;
    for _ in 0..2 {
        assert_eq!(holder.call("web_search", json!({ "query": "fees" })).await.outcomes(), [Outcome::Ok]);
    }
    holder.call("disk_status", json!({})).await;

    let turn = holder.begin(typed("search the web for 684 GB")).await;
    rig.answer(false).await;
    assert_eq!(hear(turn).await.outcomes(), [Outcome::Declined]);
    assert_eq!(rig.node.count("/aiui/api/web-search"), 2);
}

#[tokio::test]
async fn the_command_line_narrows_a_token_at_once_and_widens_it_only_after_a_yes() {
    let rig = Rig::desktop(&[]).await;
    Holder::of(&rig, "cron", scope(&[System, Apps])).await;
    let command_line = rig.core.door(Caller::CommandLine);
    let narrow = Scope { write: false, ..scope(&[Apps]) };
    command_line.change_token("cron".into(), narrow.clone()).await.unwrap();

    let (widened, asked) =
        tokio::join!(command_line.change_token("cron".into(), scope(&[Apps])), rig.answer(false));
    assert_eq!(widened.unwrap_err().code, ErrorCode::Declined);
    assert_eq!(
        asked.changes,
        [Change { what: "Changes".into(), from: "Read-only".into(), to: "May ask".into() }]
    );
    assert_eq!(command_line.tokens().await.unwrap()[0].scope, narrow);
}

#[tokio::test]
async fn a_node_added_again_under_its_name_is_not_in_the_scope() {
    let rig = Rig::desktop(&[System]).await;
    let holder = Holder::of(&rig, "cron", scope(&[System])).await;
    rig.settings.remove_node(NODE.into(), false).await.unwrap();
    rig.add_node(NODE, &rig.node).await.unwrap();
    rig.set(&[System], Access::Local).await;
    assert_eq!(
        holder.ask(ask(Place::NewChat, typed("disk space"))).await.err().unwrap().code,
        ErrorCode::Closed
    );
}

#[tokio::test]
async fn a_lent_token_sees_only_what_is_open_to_the_cloud_and_ends_when_dropped() {
    let rig = Rig::desktop(&[Apps]).await;
    rig.set(&[System, Wallet], Access::Cloud).await;
    let node = Store::open(rig.core.home()).unwrap().nodes().unwrap().pop().unwrap().id;
    let lent = rig.core.lend_token("Codex", &node, &[Apps, System], false).unwrap();
    let holder = Holder(&rig, Entered::new(lent.secret()));

    let has = |tool: &str| holder.tools().contains(&tool.to_owned());
    assert_eq!(
        ["disk_status", "apps_list", "wallet_balance", "settings_set"].map(has),
        [true, false, false, false]
    );
    assert_eq!(holder.call("apps_list", json!({})).await.outcomes(), [Outcome::Closed]);
    assert_eq!(rig.settings.tokens().await.unwrap(), []);
    assert!(rig.another_core().token_door(&holder.1).is_err());
    drop(lent);
    assert_eq!(rig.core.token_door(&holder.1).err().unwrap().code, ErrorCode::BadToken);
}
