//! A terminal chat with a real shell.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::{
    harness::{App, Rig, Window, until},
    isolation::{is_forbidden, others_that_answer},
};

const ROWS: &str = "section:not(.behind) .xterm-rows";

async fn launch_with_a_shell(rig: &Rig) -> App<'_> {
    rig.desk.skerry(&["terminal", "add", "Shell", "bash --norc"]);
    rig.launch().await
}

/// As the owner does, from the sidebar.
async fn choose_the_shell<'a>(app: &'a App<'_>) -> Window<'a> {
    app.chat().await.click("aside button", "New terminal chat").await;
    let settings = app.settings().await;
    settings.click("[aria-label=Agent] button", "Shell").await;
    settings
}

async fn start<'a>(app: &'a App<'_>, settings: &Window<'_>) -> Window<'a> {
    settings.click("button", "Start Shell").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text(ROWS, "bash-").await;
    terminal
}

async fn enter(rig: &Rig, terminal: &Window<'_>, line: &str) {
    terminal.focus().await;
    rig.desk.screen.xdotool(&["type", "--delay", "2", line]);
    terminal.press("Return").await;
}

/// The rows let the mouse through, so [`Window::click`] would take them for covered.
async fn point_at(rig: &Rig, terminal: &Window<'_>, words: &str) {
    let place = "const box = find('.xterm-rows span', args)?.getBoundingClientRect();
        return box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)]";
    let point = terminal.wait_until(place, json!(words)).await;
    let (x, y) = (point[0].to_string(), point[1].to_string());
    rig.desk.screen.xdotool(&["mousemove", "--window", &terminal.id().await, &x, &y]);
}

#[tokio::test]
async fn a_shell_takes_keys_a_paste_and_a_new_size_and_outlasts_its_window() {
    let rig = Rig::granting(&[]).await;
    rig.desk.skerry(&["grant", "apps", "system", "--cloud"]);
    let app = launch_with_a_shell(&rig).await;
    let (chat, settings) = (app.chat().await, choose_the_shell(&app).await);
    settings.click("label", "System").await;
    settings.wait_for_text("[role=alert]", "will see what it reads of System").await;
    settings.wait_for_text("[role=alert]", "all your rights").await;
    settings.screenshot("terminal-settings").await;
    settings.fill("[aria-label=Command]", "echo pasted-$((6*7))").await;
    settings.press("ctrl+a").await;
    settings.press("ctrl+x").await;
    settings.wait_until("return document.activeElement.value === ''", Value::Null).await;
    let terminal = start(&app, &settings).await;

    terminal.press("ctrl+shift+v").await;
    terminal.wait_for_text(ROWS, "pasted-$").await;
    terminal.press("Return").await;
    terminal.wait_for_text(ROWS, "pasted-42").await;

    let rows = async || terminal.count(".xterm-rows > div").await;
    let before = rows().await;
    rig.desk.screen.xdotool(&["windowsize", &terminal.id().await, "800", "600"]);
    let after = until("fewer rows", async || Some(rows().await).filter(|&now| now < before)).await;
    enter(
        &rig,
        &terminal,
        "echo rows-$(tput lines); ls --color / | head -3; tput setaf 2; echo green; tput sgr0",
    )
    .await;
    terminal.wait_for_text(ROWS, &format!("rows-{after}")).await;
    terminal.wait_for_text(".xterm-fg-2", "green").await;
    let is_coloured = "const colour = (e) => getComputedStyle(document.querySelector(e)).color;
        return colour('.xterm-fg-2') !== colour('.xterm-rows')";
    assert_eq!(terminal.run(is_coloured, Value::Null).await, true, "the policy lets xterm.js style itself");
    terminal.screenshot("terminal").await;

    enter(&rig, &terminal, "yes flood-$((1+1))").await;
    terminal.wait_for_text(ROWS, "flood-2").await;
    terminal.press("ctrl+c").await;
    terminal.wait_for_text(ROWS, "bash-").await;
    // A query that a replay must not answer again.
    enter(&rig, &terminal, r"printf '\e[c'; read -sdc; echo still-$((2+2))").await;
    terminal.wait_for_text(ROWS, "still-4").await;

    terminal.press("ctrl+shift+w").await;
    until("the window to close", async || (app.window_count().await == 2).then_some(())).await;
    chat.invoke("everyday", json!({ "request": { "type": "set_theme", "theme": "dark" } })).await.unwrap();
    chat.click("nav .nav-item", "Shell").await;
    chat.wait_for_text("[aria-label='Terminal chat']", "Running").await;
    chat.screenshot("terminal-chat").await;
    assert_eq!(chat.accessibility_faults().await, [""; 0]);
    chat.click("button", "Show the terminal").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text(ROWS, "still-4").await;
    enter(&rig, &terminal, "exit 3").await;
    terminal.wait_for_text("footer", "Ended with code 3").await;
    terminal.screenshot("terminal-ended").await;
    chat.wait_for_text("[role=log]", "exit code 3").await;
}

#[tokio::test]
async fn the_chat_window_can_neither_start_nor_type_nor_overhear() {
    let rig = Rig::granting(&[]).await;
    let app = launch_with_a_shell(&rig).await;
    let chat = app.chat().await;
    chat.tap().await;
    let settings = choose_the_shell(&app).await;
    let terminal = start(&app, &settings).await;
    let id = terminal.invoke("terminal", json!({ "request": { "type": "watch" } })).await.unwrap()["front"]
        .clone();
    let typing =
        |text: &str| json!({ "request": { "type": "type_in", "chat": id, "bytes": text.as_bytes() } });
    let new = json!({ "agent": "Shell", "categories": [], "write": false, "keep_transcript": false });
    let starting = json!({ "request": { "type": "start_terminal", "terminal": new } });

    for (command, request) in [("terminal", typing("echo intruder\n")), ("manage", starting.clone())] {
        assert!(is_forbidden(&chat.invoke(command, request.clone()).await));
        assert!(chat.invoke("everyday", request).await.is_err());
    }
    assert!(is_forbidden(&settings.invoke("terminal", typing("echo intruder\n")).await));
    assert_eq!(others_that_answer(&terminal, &["close_window"]).await, ["terminal"]);
    // The controls: the same requests from the right windows.
    terminal.invoke("terminal", typing("seq 20000; echo marmalade-$((1+1))\n")).await.unwrap();
    terminal.wait_for_text(ROWS, "marmalade-2").await;
    let printed =
        terminal.invoke("terminal", json!({ "request": { "type": "read", "chat": id } })).await.unwrap();
    let encoded = printed["base64"].as_str().unwrap();
    settings.invoke("manage", starting).await.unwrap();
    until("a second tab", async || (terminal.count("nav button").await == 2).then_some(())).await;

    let seen = chat.everything_seen().await;
    assert!(seen.contains("session_status"), "the tap works");
    assert!(!seen.contains("marmalade") && !seen.contains(&encoded[..24]));
    let restyle = "document.head.append(Object.assign(document.createElement('style'), { textContent: 'body { order: 7 }' }));
        return getComputedStyle(document.body).order";
    assert_eq!([chat.run(restyle, Value::Null).await, terminal.run(restyle, Value::Null).await], ["0", "7"]);
}

#[tokio::test]
async fn output_opens_no_link_and_writes_no_clipboard_unasked() {
    let rig = Rig::granting(&[]).await;
    let app = launch_with_a_shell(&rig).await;
    let terminal = start(&app, &choose_the_shell(&app).await).await;
    enter(&rig, &terminal, "echo mine$((1))").await;
    point_at(&rig, &terminal, "mine1").await;
    rig.desk.screen.xdotool(&["click", "--repeat", "2", "--delay", "20", "1"]);
    terminal.wait_for(".xterm-selection div").await;
    terminal.press("ctrl+shift+c").await;

    let escapes = r"clear; printf '\e]52;c;dGhlaXJz\a\e]8;;https://example.org/a\aLINK%s\e]8;;\a\n' 1";
    enter(&rig, &terminal, escapes).await;
    terminal.wait_for_text(ROWS, "LINK1").await;
    terminal.press("ctrl+shift+v").await;
    terminal.wait_for_text(ROWS, "mine1").await;

    point_at(&rig, &terminal, "LINK1").await;
    terminal.wait_for(".xterm-cursor-pointer").await;
    rig.desk.screen.xdotool(&["click", "1"]);
    let question = app.confirmation("https://example.org/a").await;
    assert!(rig.desk.browsed().is_empty());
    question.approve().await;
    assert_eq!(rig.wait_for_browser().await, ["https://example.org/a"]);
}

#[tokio::test]
async fn a_command_is_added_in_settings_and_ended_by_keyboard() {
    let rig = Rig::granting(&["system"]).await;
    let app = rig.launch().await;
    let chat = app.chat().await;
    chat.click("aside button", "New terminal chat").await;
    let settings = app.settings().await;
    settings.fill("[aria-label=Name]", "Shell").await;
    settings.fill("[aria-label=Command]", "bash --norc '").await;
    settings.press("Return").await;
    settings.wait_for_text("[role=alert]", "quotes closed").await;
    settings.screenshot("terminal-refused").await;
    settings.press("BackSpace").await;
    settings.press("Return").await;
    let terminal = start(&app, &settings).await;

    terminal.press("ctrl+shift+Up").await;
    for label in ["End…", "End it now", "Close"] {
        terminal.wait_for_text("footer button", label).await;
        terminal.press(if label == "Close" { "ctrl+shift+w" } else { "Return" }).await;
    }

    until("the window to close", async || (app.window_count().await == 2).then_some(())).await;
    chat.click("nav .nav-item", "Shell").await;
    chat.click("button", "Show the terminal").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text("main", "No transcript was kept").await;
    terminal.screenshot("terminal-no-transcript").await;
}

#[tokio::test]
async fn quitting_asks_while_a_program_runs_and_a_no_leaves_it_running() {
    let rig = Rig::granting(&[]).await;
    let app = launch_with_a_shell(&rig).await;
    let terminal = start(&app, &choose_the_shell(&app).await).await;
    let chat = app.chat().await;

    chat.press("alt+F4").await;
    let question = app.confirmation("Quit Skerry?").await;
    question.wait_for_text("dd", "\"Shell").await;
    question.screenshot("terminal-quit").await;
    question.press("Escape").await;
    rig.wait_until_hidden("Skerry: confirm").await;
    enter(&rig, &terminal, "echo alive-$((1+1))").await;
    terminal.wait_for_text(ROWS, "alive-2").await;

    chat.press("alt+F4").await;
    app.confirmation("Quit Skerry?").await.approve().await;
    assert!(app.exit_status().await.success());
}

#[tokio::test]
async fn killing_skerry_ends_the_chat_and_leaves_no_process() {
    let rig = Rig::granting(&[]).await;
    let app = launch_with_a_shell(&rig).await;
    let terminal = start(&app, &choose_the_shell(&app).await).await;
    // The keeper, a shell that ignores SIGHUP, its background job, and a daemon in a session of its own.
    let stubborn = "trap '' HUP TERM; sleep 600 & (setsid sleep 600 & echo $! >ids); echo $PPID $$ $! >>ids; echo set-$((1+1))";
    enter(&rig, &terminal, stubborn).await;
    terminal.wait_for_text(ROWS, "set-2").await;
    let ids = fs::read_to_string(rig.desk.keyring.home().join("ids")).unwrap();
    let alive = || ids.split_whitespace().filter(|id| Path::new(&format!("/proc/{id}/exe")).exists()).count();
    assert_eq!(alive(), 4);

    app.end_with("KILL").await;

    until("every process to end", async || (alive() == 0).then_some(())).await;
    let chats: Value = serde_json::from_str(&rig.desk.skerry(&["chats", "list", "--json"])).unwrap();
    assert_eq!((&chats[0]["session_status"], &chats[0]["exit_code"]), (&json!("ended"), &Value::Null));
}
