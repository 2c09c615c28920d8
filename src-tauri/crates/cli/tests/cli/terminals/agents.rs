//! Stand-ins for the agents: what they are given, and what is kept of them.

use std::fs;

use serde_json::{Value, json};
use skerry_protocol::*;
use skerry_testkit::SimNode;

use super::{
    host::{Host, Screen, plain},
    sessions::has_ended,
};
use crate::rig::Rig;

const SESSION: &str = "0199a213-81c0-7800-8aa1-bbab2a035a53";
/// Notes how it was started, and is then a shell.
const AGENT: &str = r#"[ "$1" = --help ] && echo "--session-id --no-daemon" && exit
printf '%s\n' "$@" >"$HOME/arguments"; exec bash --norc --noediting"#;

fn reading_system(agent: &str) -> NewTerminal {
    NewTerminal { categories: vec![Category::System], ..plain(agent) }
}

/// One call through `skerry mcp`, as an agent makes it.
async fn call(screen: &mut Screen<'_>, tool: &str) -> Value {
    let client = json!({ "name": "test", "version": "1" });
    let hello = json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client });
    screen.type_in("\"$SKERRY_COMMAND\" mcp; echo OVER$((1))\n").await;
    let mut reply = String::new();
    for (id, method, params) in
        [(1, "initialize", hello), (2, "tools/call", json!({ "name": tool, "arguments": {} }))]
    {
        screen
            .type_in(&format!(
                "{}\n",
                json!({ "method": method, "jsonrpc": "2.0", "id": id, "params": params })
            ))
            .await;
        screen.expect(r#"{"jsonrpc":"2.0","#).await;
        reply = screen.expect("\r\n").await;
    }
    screen.type_in("\x04").await;
    screen.expect("OVER1").await;
    serde_json::from_str(&format!("{{{reply}")).unwrap()
}

#[tokio::test]
async fn each_agent_is_found_and_connected_with_the_token_in_its_environment_alone() {
    let host = Host::on(Rig::without_keyring()).await;
    host.settings.set_access(None, vec![Category::System], Access::Cloud).await.unwrap();

    for (agent, options, configuration) in [
        ("claude", "--session-id", "cat ~/arguments"),
        ("codex", "--no-daemon", "cat ~/arguments"),
        ("gemini", "--include-directories=/", "cat .gemini/settings.json"),
        ("opencode", "", "echo $OPENCODE_CONFIG_CONTENT"),
    ] {
        let path = host.install(agent, AGENT);
        let found = host.settings.terminal_agents().await.unwrap().agents;
        assert_eq!(found.iter().find(|found| found.name == agent).unwrap().path.as_deref(), path.to_str());
        let mut screen = host.start(reading_system(agent)).await;

        let (token, configuration) =
            (screen.run("echo $SKERRY_TOKEN").await, screen.run(configuration).await);
        let arguments = fs::read_to_string(host.rig.keyring.home().join("arguments")).unwrap();
        assert!(host.desktop.core.token_door(&Entered::new(&token)).is_ok());
        assert!(arguments.contains(options), "{arguments}");
        assert!(
            configuration.contains(r#"/skerry","#) && configuration.contains(r#""mcp"]"#),
            "{configuration}"
        );
        assert!(!format!("{arguments}{configuration}").contains(&token));

        screen.type_in("exit\n").await;
        let resume = host.tab_when(&screen.chat, has_ended).await.resume;
        let given = arguments.lines().skip_while(|line| *line != "--session-id").nth(1);
        assert_eq!(resume, given.map(|id| format!("{agent} --resume {id}")));
        assert!(host.desktop.core.token_door(&Entered::new(&token)).is_err(), "the token ends with the chat");
    }
}

#[tokio::test]
async fn its_calls_are_summed_up_and_no_export_reply_or_prompt_holds_what_it_printed() {
    let (mut rig, node) = (Rig::without_keyring(), SimNode::start());
    let model = rig.start_model();
    let host = Host::on(rig).await;
    let settings = &host.settings;
    host.rig.add("attic", &node).await;
    settings.set_access(None, vec![Category::System, Category::Apps], Access::Cloud).await.unwrap();
    host.install("codex", AGENT);
    model.will_say("It looked at the disk.");
    let mut screen = host.start(NewTerminal { keep_transcript: true, ..reading_system("codex") }).await;
    let chat = screen.chat.clone();

    assert_eq!(call(&mut screen, "disk_status").await["result"]["isError"], false);
    assert_ne!(call(&mut screen, "apps_list").await["result"]["isError"], false);
    let token = screen.run("echo $SKERRY_TOKEN").await;
    let into_the_chat =
        Ask::new(Place::Chat { chat: chat.clone() }, Input::Text { text: "disk space".into() });
    let door = host.desktop.core.token_door(&Entered::new(&token)).unwrap();
    assert!(door.ask(into_the_chat).await.is_err(), "not even its own token reaches the chat");
    screen.type_in(&format!("echo marmalade; echo codex resume {SESSION}; exit\n")).await;
    let tab = host.tab_when(&chat, |tab| tab.chat.summary.is_some()).await;
    assert_eq!(tab.chat.summary.unwrap(), "It looked at the disk.");

    // The control: the terminal window has both, from the database.
    host.window.closed();
    settings.show_terminal(chat.clone()).await.unwrap();
    assert_eq!(host.tab_when(&chat, has_ended).await.resume.unwrap(), format!("codex resume {SESSION}"));
    assert!(!host.attach(chat.clone()).await.expect("marmalade").await.contains(&token));

    let outside = [
        host.rig.run(&["chats", "export", &chat.0]).await.exits(0).stdout,
        host.rig.run(&["chats", "export", &chat.0, "--json"]).await.exits(0).stdout,
        json!(settings.chat(chat.clone(), None, 100).await.unwrap()).to_string(),
        model.everything_sent(),
    ];
    for text in outside {
        assert!(
            text.contains("disk_status") && !text.contains("marmalade") && !text.contains(SESSION),
            "{text}"
        );
    }
    assert_eq!(settings.search_chats("marmalade".into()).await.unwrap(), []);

    settings.set_access(None, vec![Category::System], Access::Closed).await.unwrap();
    let page = settings.chat(chat, None, 100).await.unwrap();
    assert!(!json!(page).to_string().contains("disk"), "the summary closes with its sources: {page:#?}");
}
