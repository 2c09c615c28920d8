//! Each window has only its own powers. The chat window's script is taken to be an attacker's.

use serde_json::{Value, json};
use skerry_testkit::Write;

use crate::{
    command_names::COMMANDS,
    confirming::{DONE, view},
    harness::{Rig, Window},
};

const PLUGIN_COMMANDS: [&str; 16] = [
    "plugin:app|version",
    "plugin:dialog|message",
    "plugin:dialog|open",
    "plugin:event|emit",
    "plugin:event|emit_to",
    "plugin:event|listen",
    "plugin:image|from_path",
    "plugin:opener|open_url",
    "plugin:path|resolve_directory",
    "plugin:shell|execute",
    "plugin:shell|spawn",
    "plugin:webview|create_webview_window",
    "plugin:webview|internal_toggle_devtools",
    "plugin:window|create",
    "plugin:window|set_focus",
    "plugin:window|set_title",
];

/// Tauri's own refusal, as opposed to a complaint about the arguments.
pub fn is_forbidden(reply: &Result<Value, Value>) -> bool {
    reply.as_ref().is_err_and(|error| error.as_str().is_some_and(|text| text.contains("not allowed")))
}

/// Calls every command but `allowed`, and returns those that were not forbidden.
pub async fn others_that_answer(window: &Window<'_>, allowed: &[&str]) -> Vec<&'static str> {
    let mut answered = Vec::new();
    for command in
        COMMANDS.iter().copied().chain(PLUGIN_COMMANDS).filter(|command| !allowed.contains(command))
    {
        if !is_forbidden(&window.invoke(command, json!({})).await) {
            answered.push(command);
        }
    }
    answered
}

#[tokio::test]
async fn each_window_can_call_only_its_own_commands() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    let settings = app.settings_at("access").await;
    settings.wait_for("main").await;

    // Left out are only those that would act on being called with no arguments.
    assert_eq!(others_that_answer(&confirm, &[]).await, ["confirm"]);
    assert_eq!(
        others_that_answer(&chat, &["open_settings"]).await,
        ["ask", "everyday", "ready", "report_unsaved", "save_chat", "subscribe"]
    );
    assert_eq!(
        others_that_answer(
            &settings,
            &["close_window", "pick_backup", "pick_folder", "pick_model_file", "settings_changed"]
        )
        .await,
        ["desktop", "everyday", "manage"]
    );
}

#[tokio::test]
async fn the_chat_window_cannot_approve_even_with_the_id_of_an_armed_question() {
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    confirm.wait_for("#approve:enabled").await;
    let id = view(&confirm).await["question"]["id"].clone();
    let approval = json!({ "request": { "type": "answer", "id": id, "approve": true } });

    assert!(is_forbidden(&chat.invoke("confirm", approval.clone()).await));
    assert!(chat.invoke("everyday", approval.clone()).await.is_err());
    let restart = json!({ "tool": "app_restart", "args": { "app": "lnd" } });
    assert!(
        chat.invoke("everyday", json!({ "request": { "type": "peek", "call": restart } })).await.is_err()
    );
    // Nor by becoming the confirmation's page, or by framing it.
    let borrow_the_page = "window.stayed = true;
        document.body.append(Object.assign(document.createElement('iframe'), { src: '/confirm.html' }));
        location.href = '/confirm.html'";
    chat.run(borrow_the_page, Value::Null).await;
    let unmoved = view(&confirm).await;
    assert_eq!((&unmoved["question"]["id"], &unmoved["armed"]), (&id, &json!(true)));
    assert_eq!(rig.node.writes(), []);

    // The control: the very same call, from the right window, which may close before it replies.
    let _ = confirm.try_run("window.__TAURI_INTERNALS__.invoke('confirm', args)", approval).await;
    chat.wait_for(DONE).await;
    assert_eq!(rig.node.writes(), [Write::package("restart", "lnd")]);
    let framed = "try { return frames[0].location.pathname === '/confirm.html' } catch { return false }";
    assert_eq!(chat.run(framed, Value::Null).await, false);
    assert_eq!(chat.run("return window.stayed", Value::Null).await, true);
}

#[tokio::test]
async fn the_chat_window_cannot_grant_or_read_what_settings_can() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let grant = json!({ "request": { "type": "set_access", "node": null, "categories": ["system"], "access": "local" } });
    let peek = json!({ "request": { "type": "peek", "call": { "tool": "disk_status", "args": {} } } });
    let nodes = json!({ "request": { "type": "nodes" } });

    for request in [&grant, &nodes] {
        assert!(is_forbidden(&chat.invoke("manage", request.clone()).await));
        assert!(chat.invoke("everyday", request.clone()).await.is_err());
    }
    // Asking is all that it can do, and the owner says no.
    let ask = json!({ "request": { "type": "open_category", "node": "attic", "category": "system", "access": "cloud" } });
    chat.run("window.asked = window.__TAURI_INTERNALS__.invoke('everyday', args).catch((e) => e.code)", ask)
        .await;
    app.confirmation("System").await.press("Escape").await;
    assert_eq!(chat.run("return window.asked", Value::Null).await, "declined");
    assert_eq!(chat.invoke("everyday", peek.clone()).await.unwrap_err()["code"], "closed");

    // The control: the same requests from the settings window.
    let settings = app.settings_at("access").await;
    settings.wait_for("main").await;
    settings.invoke("manage", grant).await.unwrap();
    assert!(settings.invoke("manage", nodes).await.unwrap().to_string().contains(&rig.node.url()));
    assert_eq!(chat.invoke("everyday", peek).await.unwrap()["kind"], "figures");
}

#[tokio::test]
async fn the_chat_window_cannot_read_the_data_folder() {
    let rig = Rig::granting(&[]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let database = rig.desk.data_folder().join("skerry.db");
    let read = "const [path, scheme] = args;
        const url = scheme ? `${scheme}://localhost${path}` : window.__TAURI_INTERNALS__.convertFileSrc(path);
        return fetch(url).then((reply) => reply.text(), () => 'refused')";

    assert!(std::fs::read(&database).unwrap().starts_with(b"SQLite"));
    for scheme in ["file", "tauri", "ipc", ""] {
        let text = chat.run(read, json!([database, scheme])).await;
        assert!(!text.as_str().unwrap().contains("SQLite"), "{scheme:?}");
    }
}

#[tokio::test]
async fn the_chat_window_cannot_overhear_the_confirmation() {
    // What a careless change to a page might do with the id. Returns the ways that exist.
    let spill = "const ways = {
            broadcast: () => new BroadcastChannel('skerry').postMessage(`broadcast ${args}`),
            storage: () => localStorage.setItem(args, `storage ${args}`),
            database: () => indexedDB.open(`database ${args}`).readyState,
            lock: () => navigator.locks.query(),
        };
        return Object.keys(ways).filter((way) => { try { ways[way](); return true } catch { return false } })";
    let gather = "for (let id = 0; id < 50; id++) {
            const headers = { 'Tauri-Channel-Id': `${id}` };
            await window.__TAURI_INTERNALS__.invoke('plugin:__TAURI_CHANNEL__|fetch', null, { headers }).catch(() => {});
        }
        return JSON.stringify([window.heard, { ...localStorage }, await indexedDB.databases(), document.cookie])";
    let rig = Rig::granting(&["apps"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.tap().await;
    let listen = json!({ "event": "tauri://window-created", "target": { "kind": "Any" }, "handler": 1 });
    assert!(is_forbidden(&chat.invoke("plugin:event|listen", listen).await));

    chat.say("restart lnd").await;
    let confirm = app.confirmation("Restart LND?").await;
    confirm.wait_for("#approve:enabled").await;
    let id = view(&confirm).await["question"]["id"].clone();
    assert_eq!(confirm.run(spill, id.clone()).await, json!([]));
    assert_eq!(chat.run(spill, json!("control")).await, json!(["broadcast", "storage", "database", "lock"]));
    let while_open = chat.run(gather, Value::Null).await.to_string();
    confirm.approve().await;
    chat.wait_for(DONE).await;

    let heard = format!("{while_open}{}", chat.run(gather, Value::Null).await);
    for control in ["restart lnd", "receipt", "broadcast control", "storage control", "database control"] {
        assert!(heard.contains(control), "the tap missed {control:?}");
    }
    assert!(!heard.contains(id.as_str().unwrap()), "{heard}");
}

#[tokio::test]
async fn the_chat_window_can_raise_no_dialog_and_cannot_fill_the_screen() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    let at_next_key = "addEventListener('keydown', () => {
        for (const type of ['file', 'color']) {
            const input = document.body.appendChild(Object.assign(document.createElement('input'), { type }));
            input.click();
            input.remove();
        }
        print();
        navigator.geolocation.getCurrentPosition(() => (window.located = 'yes'), (error) => (window.located = error.code));
        window.outcome = { answer: prompt('Password?'), fullscreen: !!document.fullscreenEnabled };
    }, { once: true })";

    chat.run(at_next_key, Value::Null).await;
    chat.press("F8").await;

    let outcome = chat.wait_until("return window.outcome", Value::Null).await;
    assert_eq!(outcome, json!({ "answer": null, "fullscreen": false }));
    assert_eq!(chat.wait_until("return window.located", Value::Null).await, 1, "1 is PERMISSION_DENIED");
    // A dialog would have taken the keyboard.
    chat.say("disk space").await;
    chat.wait_for("[data-card=figures]").await;
    assert_eq!(rig.desk.screen.windows(".+"), [chat.id().await]);
}
