use rustix::process::Signal;
use serde_json::json;
use skerry_testkit::{Fault, Script, planted, text_under};

use crate::{
    process::{Running, in_time},
    rig::{Rig, SKERRY},
};

const FOR_THE_MODEL: &str = "write me a short verse about the sea";

#[tokio::test]
async fn a_closed_category_prints_the_command_that_opens_it() {
    let rig = Rig::without_keyring();
    rig.run(&["ask", "disk", "space"]).await.exits(3).says("  skerry grant system --node 'This computer'\n");
    rig.run(&["grant", "system", "--node", "This computer"]).await.exits(0);
    let answer = rig.run(&["ask", "disk space"]).await.exits(0);
    assert!(answer.stdout.contains(['█', '░']) && !answer.stdout.contains('\x1b'), "{}", answer.stdout);
    assert_eq!(answer.stderr, "");
}

#[tokio::test]
async fn a_chat_keeps_its_mode_and_the_manual_needs_no_model() {
    let rig = Rig::without_keyring();
    let found = rig.run(&["ask", "--mode", "help", "what is a phrasing", "--json"]).await.exits(0);
    let chat = found.events("done", "chat");
    let in_chat = ["ask", "disk space", "--chat", chat[0].as_str().unwrap()];
    rig.run(&in_chat).await.exits(3).says("Ask again with --mode auto");
    assert_eq!(rig.listing(&["chats", "list"], "mode").await, ["help"]);

    rig.run(&["ask", "help"]).await.exits(0).says(r#"skerry call help_read '{"page":"security"}'"#);
    rig.run(&["ask", "--mode", "pirate", "help"]).await.exits(2);
}

#[tokio::test]
async fn limits_are_set_one_at_a_time_and_within_their_range() {
    let rig = Rig::without_keyring();
    rig.run(&["model", "limits", "--context", "16384"]).await.exits(0).says("16384 tokens");
    rig.run(&["model", "limits", "--rounds", "1"]).await.exits(2);
    let limits = rig.run(&["model", "limits", "--json"]).await.json();
    assert_eq!(limits, json!({ "context_tokens": 16384, "rounds": 8 }));
}

#[tokio::test]
async fn json_is_one_event_a_line_and_only_ask_keeps_a_chat() {
    let (rig, _node) = Rig::with_node().await;
    let call = rig.run(&["--json", "call", "disk_status"]).await.exits(0);
    let kinds: Vec<_> = call.json_lines().iter().map(|event| event["type"].clone()).collect();
    assert_eq!(kinds, ["tool_call", "status", "tool_result", "card", "done"]);
    assert_eq!(call.events("done", "chat"), [json!(null)]);

    let chat = rig.run(&["ask", "disk space", "--json"]).await.events("done", "chat");
    let again = rig.run(&["ask", "list apps", "--json", "--chat", chat[0].as_str().unwrap()]).await.exits(0);
    assert_eq!(again.events("done", "chat"), chat);
    assert_eq!(rig.listing(&["chats", "list"], "id").await, chat);
}

#[tokio::test]
async fn every_failure_is_an_event_on_standard_output() {
    let rig = Rig::without_keyring();
    let too_long = "a".repeat(65 * 1024);
    let refused: [(&[&str], _, _); 6] = [
        (&["call", "app_status", "{app: lnd}"], "invalid", 2),
        (&["ask", " "], "invalid", 2),
        (&["ask"], "invalid", 2),
        (&["ask", "disk space", "--chat", "nope"], "not_found", 2),
        (&["ask", "disk space", "--node", "nope"], "not_found", 2),
        (&["ask", &too_long], "limit", 1),
    ];
    for (args, code, exit) in refused {
        let run = rig.run(&[args, &["--json"]].concat()).await.exits(exit);
        assert_eq!((run.events("error", "code"), run.stderr), (vec![json!(code)], String::new()));
    }
    assert_eq!(rig.run(&["call", "wallet_send", "--json"]).await.exits(2).outcomes(), ["invalid"]);
    assert_eq!(rig.run(&["call", "apps_list", "--json"]).await.exits(3).outcomes(), ["closed"]);
}

#[tokio::test]
async fn a_name_that_fits_several_apps_is_settled_by_number() {
    let (rig, node) = Rig::with_node().await;
    for (id, title) in [("notes-home", "Notes Home"), ("notes-work", "Notes Work")] {
        node.add_app(skerry_testkit::SimApp::new(id, title));
    }
    let status = ["call", "app_status", r#"{"app":"notes"}"#];
    rig.run(&status)
        .await
        .exits(6)
        .says(r#"2.  Notes Work  skerry call app_status '{"app":"notes-work","node":"attic"}'"#);

    let mut run = rig.start_on_terminal(&status);
    run.expect("Choose 1 to 2").await;
    run.send("3\n2\n");
    run.finish().await.exits(0).says("Notes Work on attic");

    rig.run(&["ask", "restart teapot"]).await.exits(2).says("lnd");
}

#[tokio::test]
async fn a_reply_streams_once_and_a_failed_read_does_not_fail_it() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will_call("no_such_tool", json!({}));
    model.will(Script::new().say("The tide is ").hold().say("coming in."));

    let mut run = rig.start(&["ask", FOR_THE_MODEL]);
    run.expect("The tide").await;
    model.release();
    let stdout = run.finish().await.exits(0).stdout;
    assert!(
        stdout.ends_with("\n\nThe tide is coming in.\n") && stdout.matches("tide").count() == 1,
        "{stdout}"
    );
}

#[tokio::test]
async fn ctrl_c_stops_the_model_and_keeps_what_it_said() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will(Script::new().say("Unfinished").hold());

    let mut run = rig.start(&["ask", FOR_THE_MODEL, "--json"]);
    run.expect("Unfinished").await;
    run.signal(Signal::INT);
    assert_eq!(run.finish().await.exits(130).events("error", "code"), ["cancelled"]);
    model.wait_for_hang_ups(1).await;
    rig.run(&["chats", "export", &rig.latest_chat().await]).await.says("Unfinished");
}

#[tokio::test]
async fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will(Script::new().say("Unheard").hold());
    let commands: [(&[&str], _); 3] =
        [(&["tools"], 0), (&["completions", "bash"], 0), (&["ask", FOR_THE_MODEL], 130)];
    for (args, code) in commands {
        let (_, unread) = std::io::pipe().unwrap();
        let child =
            rig.command(&[SKERRY], args).stdout(unread).stderr(std::process::Stdio::piped()).spawn().unwrap();
        let output = in_time(child.wait_with_output()).await.unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(code), String::new())
        );
    }
    rig.start_in_shell(r#""$0" tools >/dev/full"#).finish().await.exits(1).says("could not be written");
}

#[tokio::test]
async fn escape_sequences_from_a_node_or_a_model_never_reach_the_terminal() {
    const HOSTILE: &str = "one\x1b[2J\x1b]0;title\x07\u{9b}31m\r\x08\u{202e}two";
    let (mut rig, node) = Rig::with_node().await;
    let model = rig.start_model();
    model.will_always(Script::new().say(HOSTILE));
    node.edit_app("lnd", |app| (app.title, app.stdout) = (HOSTILE.to_owned(), vec![HOSTILE.to_owned()]));

    let assert_inert = |printed: String| {
        let obeyed = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
        assert!(printed.contains("two") && !printed.replace("\r\n", "\n").contains(obeyed), "{printed:?}");
    };
    for request in ["list apps", "lnd logs", FOR_THE_MODEL] {
        assert_inert(rig.run(&["ask", request]).await.exits(0).printed());
        assert_inert(rig.run(&["ask", request, "--json"]).await.exits(0).printed());
    }
    assert_inert(rig.run(&["chats", "export", &rig.latest_chat().await]).await.printed());
}

#[tokio::test]
async fn colour_needs_a_terminal_and_yields_to_no_color() {
    let rig = Rig::without_keyring();
    rig.start_on_terminal(&["grants"]).finish().await.exits(0).says("\x1b[1mThis computer");
    let mut command = rig.command(&["--ctty", SKERRY], &["grants"]);
    command.env("NO_COLOR", "1");
    let screen = Running::on_terminal(command).finish().await.exits(0).says("This computer").stdout;
    assert!(!screen.contains('\x1b'), "{screen:?}");
}

#[tokio::test]
async fn several_runs_share_a_fresh_data_folder() {
    let rig = Rig::without_keyring();
    let runs: Vec<_> = (0..8).map(|_| rig.start(&["ask", "disk space", "--json"])).collect();
    for run in runs {
        assert_eq!(run.finish().await.exits(3).outcomes(), ["closed"]);
    }
    assert_eq!(rig.listing(&["chats", "list"], "title").await, ["disk space"; 8]);
    rig.run(&["doctor"]).await.exits(0);
}

#[tokio::test]
async fn no_planted_secret_is_printed_stored_or_sent_to_the_model() {
    let (mut rig, node) = Rig::with_node().await;
    let model = rig.start_model();
    model.will_call("app_logs", json!({ "app": "lnd" }));
    model.will_say("Nothing stands out.");
    let pasted = format!(
        "my password is {} and my seed is {}, is that wise?",
        planted::PASSWORD,
        planted::SEED_PHRASE
    );

    let mut printed = String::new();
    for request in [&pasted, "lnd logs", "lnd status", "list apps", "system status", "any updates?"] {
        printed += &rig.run(&["ask", request, "--json"]).await.exits(0).printed();
        printed += &rig.run(&["chats", "export", &rig.latest_chat().await]).await.exits(0).printed();
    }
    node.fail_everything(Fault::leaky_error());
    printed += &rig.run(&["ask", "disk space"]).await.exits(1).printed();
    printed += &rig.run(&["doctor"]).await.printed();

    assert!(printed.contains("[redacted]") && model.everything_sent().contains("[redacted]"));
    assert_eq!(node.secrets_in(printed + &model.everything_sent()), [""; 0]);
    assert_eq!(node.secrets_in(text_under(&rig.home)), [""; 0]);
}

#[tokio::test]
async fn a_models_questions_are_answered_on_the_terminal() {
    let mut rig = Rig::without_keyring();
    let model = rig.start_model();
    model.will_call(
        "ask_user",
        json!({ "question": "Which days?", "kind": "several", "options": "Mon|Tue|Wed" }),
    );
    model.will_call("ask_user", json!({ "question": "Under what name?" }));
    model.will_say("All noted.");

    let mut run = rig.start_on_terminal(&["ask", "plan my week"]);
    run.expect("An answer approves nothing.").await;
    run.expect("Choose any of 1 to 3").await;
    run.send("4\n3, 1\n");
    run.expect("Type your answer").await;
    run.send("chores\n");

    let printed = run.finish().await.exits(0).says("All noted.").printed();
    assert_eq!(printed.matches("Which days?").count(), 1, "{printed}");
    let prompt = model.chats().last().unwrap().to_string();
    assert!(
        prompt.contains(r#""content":"Mon\nWed""#) && prompt.contains(r#""content":"chores""#),
        "{prompt}"
    );
}
