//! A shell from its start to its end.

use std::path::Path;

use skerry_protocol::*;

use super::host::{Host, plain};
use crate::{process::in_time, rig::Rig};

pub fn has_ended(tab: &TerminalTab) -> bool {
    matches!(tab.chat.kind, ChatKind::Terminal { session_status: SessionStatus::Ended, .. })
}

#[tokio::test]
async fn a_shell_is_resized_interrupted_left_and_found_again() {
    let host = Host::on(Rig::without_keyring()).await;
    let mut screen = host.start(plain("shell")).await;
    let chat = screen.chat.clone();

    host.window.resize(chat.clone(), 91, 17).await.unwrap();
    assert_eq!(screen.run("stty size").await, "17 91");
    screen.type_in("yes $((6 * 7))\n").await;
    screen.expect("42\r\n42\r\n").await;
    screen.type_in("\x03").await;
    screen.expect("bash-").await;
    assert_eq!(screen.run("echo alive").await, "alive");

    // With no window, it prints more than is kept and is not held up.
    host.window.closed();
    screen.type_in("seq 300000; exit 7\n").await;
    let tab = host.tab_when(&chat, has_ended).await;
    assert_eq!(
        tab.chat.kind,
        ChatKind::Terminal { session_status: SessionStatus::Ended, exit_code: Some(7) }
    );
    let replay = host.attach(chat.clone()).await.expect("\n300000\r").await;
    assert!(replay.len() <= 1024 * 1024 && replay.contains("\n200000\r") && !replay.contains("\n100000\r"));

    host.window.closed();
    host.settings.show_terminal(chat.clone()).await.unwrap();
    assert!(!host.tab_when(&chat, has_ended).await.has_output, "keeping the transcript is opt-in");
}

#[tokio::test]
async fn it_gets_the_login_shells_variables_and_none_of_skerrys() {
    let host = Host::on(Rig::without_keyring()).await;
    let mut screen = host.start(plain("shell")).await;

    let variables = screen.run("env").await;

    assert!(
        variables.contains("OWN_SETTING=kept") && variables.contains("TERM=xterm-256color"),
        "{variables}"
    );
    for name in ["SKERRY_", "LAUNCHER_KEY", "CARGO_"] {
        assert!(!variables.contains(name), "{variables}");
    }
}

#[tokio::test]
async fn a_broken_profile_is_reported_and_costs_only_what_it_sets() {
    let host = Host::on(Rig::without_keyring()).await;
    assert!(host.settings.terminal_agents().await.unwrap().shell_answered);
    std::fs::write(host.rig.keyring.home().join(".profile"), "read answer; exit 1").unwrap();

    assert!(!host.settings.terminal_agents().await.unwrap().shell_answered);
    assert_eq!(host.start(plain("shell")).await.run("echo $PATH$LAUNCHER_KEY").await, "/usr/bin:/bin");
}

#[tokio::test]
async fn no_process_outlives_an_exit_an_end_or_quitting() {
    for way in ["exit", "end", "quit"] {
        let host = Host::on(Rig::without_keyring()).await;
        let mut screen = host.start(plain("shell")).await;
        let daemon = r#"trap '' HUP; (setsid sh -c 'echo $$; exec sleep 600 >/dev/null' &) | cat"#;
        let process = Path::new("/proc").join(screen.run(daemon).await);
        assert!(process.join("exe").exists(), "{process:?}");
        assert_eq!(host.settings.delete_chat(screen.chat.clone()).await.unwrap_err().code, ErrorCode::Busy);

        match way {
            "exit" => screen.type_in("exit\n").await,
            "end" => host.window.end(screen.chat.clone()).await.unwrap(),
            _ => in_time(host.desktop.core.close()).await,
        }

        host.tab_when(&screen.chat, has_ended).await;
        assert!(!process.exists(), "{way}");
    }
}

#[tokio::test]
async fn bad_choices_are_refused_and_start_nothing() {
    let host = Host::on(Rig::without_keyring()).await;
    let settings = &host.settings;
    let add = async |name: &str, command: &str| {
        settings.add_terminal_command(name.into(), command.into()).await.map_err(|problem| problem.code)
    };
    let start = async |new| settings.start_terminal(new).await.unwrap_err().code;

    for (name, command) in
        [("", "sh"), ("Claude", "sh"), ("SHELL", "sh"), ("a\u{202e}", "sh"), ("a", "sh '"), ("a", " ")]
    {
        assert_eq!(add(name, command).await, Err(ErrorCode::Invalid), "{name:?} {command:?}");
    }
    assert_eq!(add("a", "agent --password=hunter2-and-more").await, Err(ErrorCode::HoldsSecret));
    add("gone", "no-such-agent").await.unwrap();
    settings.set_access(None, vec![Category::System], Access::Local).await.unwrap();

    assert_eq!(start(plain("gone")).await, ErrorCode::NotFound);
    assert_eq!(start(plain("sh")).await, ErrorCode::NotFound);
    assert_eq!(
        start(NewTerminal { folder: Some("~/missing".into()), ..plain("shell") }).await,
        ErrorCode::Invalid
    );
    assert_eq!(
        start(NewTerminal { categories: vec![Category::System], ..plain("shell") }).await,
        ErrorCode::Closed
    );
    assert_eq!(settings.chats(0, 10).await.unwrap(), []);
}

#[tokio::test]
async fn the_command_line_needs_a_yes_and_its_words_meet_no_shell() {
    let host = Host::on(Rig::without_keyring()).await;
    let (rig, desktop) = (&host.rig, &host.desktop);

    let adding = rig.start(&["terminal", "add", "echo", "printf '[%s]' '$HOME; ls' *"]);
    desktop.approve().await;
    adding.finish().await.exits(0);
    assert!(rig.listing(&["terminal", "list"], "name").await.contains(&"echo".into()));

    let declined = rig.start(&["terminal", "start", "echo"]);
    let question = desktop.question().await;
    assert!(question.wording.consequences[0].contains("all your rights"));
    desktop.core.confirm_window().closed();
    assert_ne!(declined.finish().await.code, Some(0));
    assert_eq!(host.settings.chats(0, 10).await.unwrap(), []);

    let starting = rig.start(&["terminal", "start", "echo", "--json"]);
    desktop.approve().await;
    let chat = ChatId(starting.finish().await.exits(0).json()["id"].as_str().unwrap().to_owned());
    host.window.resize(chat.clone(), 80, 24).await.unwrap();
    assert_eq!(host.attach(chat.clone()).await.expect("[*]").await, "[$HOME; ls]");
    rig.run(&["ask", "disk space", "--chat", &chat.0]).await.exits(2).says("terminal chat");
}
