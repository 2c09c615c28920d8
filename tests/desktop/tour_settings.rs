//! The trusted windows' views, each checked by axe-core: first run, Settings, the confirmation and the terminal.

use std::{fs, path::Path};

use serde_json::{Value, json};
use skerry_testkit::{Audio, BOATHOUSE, Bazaar, ScriptedModel, SimItem, SimModel};

use crate::{
    harness::{Rig, Tour, Window, until},
    purchases::everyday,
};

const KEY: &str = "5e1f0c7a9b3d48e2a6f10c9d7b3e5a8412f6c0d9e7b3a5148c2f6e0d9b7a3c51";
const LOADED: &str = "return find('h1', args) && find('.page > header + *', '') && !find('[aria-label=Loading]', '') ? true : null";

/// Goes through whatever pages the window lists, by keyboard.
async fn stop_at_every_page(tour: &mut Tour, settings: &Window<'_>, state: &str) {
    let titles = "return [...document.querySelectorAll('[role=tab]')].map((tab) => tab.innerText.trim())";
    settings.tab_to("[role=tab]", "Nodes").await;
    let titles: Vec<String> = serde_json::from_value(settings.run(titles, Value::Null).await).unwrap();
    assert!(titles.len() >= 13, "{titles:?}");
    for title in titles {
        settings.press("Return").await;
        settings.wait_until(LOADED, json!(title)).await;
        tour.stop(settings, &format!("settings-{}-{state}", title.to_lowercase().replace(' ', "-"))).await;
        settings.press("Down").await;
    }
}

/// Its colours follow the core's theme, and not the page's, which is all that [`Tour::stop`] changes.
async fn stop_at_terminal(other: &Window<'_>, terminal: &Window<'_>, view: &str) {
    for theme in ["light", "dark"] {
        everyday(other, json!({ "type": "set_theme", "theme": theme })).await;
        terminal.wait_for(&format!(":root[data-theme={theme}]")).await;
        assert_eq!(terminal.accessibility_faults().await, [""; 0]);
        terminal.screenshot(&format!("tour-{view}-{theme}")).await;
    }
}

async fn manage(settings: &Window<'_>, request: Value) {
    settings.invoke("manage", json!({ "request": request })).await.unwrap();
}

/// Returns at once, while the request waits for its confirmation.
async fn begin(window: &Window<'_>, command: &str, request: Value) {
    let start = "window.__TAURI_INTERNALS__.invoke(...args).catch(() => {})";
    window.run(start, json!([command, { "request": request }])).await;
}

#[tokio::test]
async fn the_first_run_and_every_empty_page_work_by_keyboard() {
    let (rig, mut tour) = (Rig::fresh().await, Tour::default());
    let app = rig.launch().await;
    let settings = app.settings().await;
    settings.tab_to("button", "Sign in to your").await;
    tour.stop(&settings, "settings-welcome").await;
    settings.press("Return").await;

    let address = rig.node.address().to_string();
    for (field, text) in [("Name", "attic"), ("Address", &address), ("Password", "not the password")] {
        settings.tab_to("input", field).await;
        rig.desk.screen.xdotool(&["type", "--delay", "1", text]);
    }
    settings.press("Return").await;
    settings.wait_for_text("[role=alert]", "Wrong password").await;
    tour.stop(&settings, "welcome-node").await;
    rig.desk.screen.xdotool(&["type", "--delay", "1", rig.node.password()]);
    settings.press("Return").await;

    settings.wait_for_text("[aria-label=Catalog]", "GB").await;
    settings.tab_to("[aria-label=System] button", "Open").await;
    settings.press("space").await;
    settings.wait_for_text("[aria-label=System] [aria-pressed=true]", "Open").await;
    tour.stop(&settings, "welcome-access").await;
    settings.tab_to("button", "Start chatting").await;
    settings.press("Return").await;
    app.wait_until_only_chat_is_open().await;

    app.chat().await.press("ctrl+comma").await;
    stop_at_every_page(&mut tour, &app.settings().await, "empty").await;
}

#[tokio::test]
async fn every_full_page_and_what_opens_from_it() {
    let (mut rig, mut tour) = (Rig::granting(&["apps", "network", "media", "files"]).await, Tour::default());
    let (_local, cloud) = (rig.start_model(), ScriptedModel::start());
    cloud.set_models([SimModel::chat("heron-large")]);
    let bazaar = Bazaar::start(Path::new(rig.desk.built("skerry-bazaar").get_program()));
    rig.node.edit_radio(|radio| (radio.enabled, radio.granted) = (true, vec!["apps", "bitcoin"]));
    rig.node.ask_over_radio("Passing boat", Some(KEY));
    rig.node.peer_shares(BOATHOUSE, SimItem::new("Dawn over the sound.mp3", "song").priced(2100));
    let (music, broken) =
        (rig.desk.keyring.home().join("Music"), rig.desk.data_folder().join("skills/triage"));
    for folder in [&music, &broken] {
        fs::create_dir_all(folder).unwrap();
    }
    fs::write(music.join("tide.flac"), Audio::tagged("title=Low tide|album=Harbour").flac()).unwrap();
    fs::write(music.join("broken.mp3"), "").unwrap();
    fs::write(broken.join("SKILL.md"), "name: triage").unwrap();
    for command in [
        &["grant", "system", "--cloud"][..],
        &["folder", "add", music.to_str().unwrap()],
        &["token", "create", "Home Assistant", "--grant", "apps", "system"],
        &["terminal", "add", "Shell", "bash --norc"],
        &["model", "add", "openai", "--model", "heron-large", "--url", &format!("{}/v1", cloud.url())],
        &["routstr", "relays", &bazaar.its("relay")],
        &["routstr", "reviewers", &bazaar.its("reviewer")],
        &["proxy", "set", &bazaar.its("proxy")],
        &["routstr", "on"],
        &["budget", "set", "500"],
    ] {
        rig.desk.skerry(command);
    }
    let app = rig.launch().await;
    let settings = app.settings_at("nodes").await;
    settings.wait_for("h1").await;
    manage(&settings, json!({ "type": "set_mint", "url": bazaar.its("mint") })).await;
    manage(&settings, json!({ "type": "fund_by_token", "token": bazaar.its("token") })).await;
    manage(&settings, json!({ "type": "find_providers" })).await;
    stop_at_every_page(&mut tour, &settings, "full").await;

    for (page, button, shown, view) in [
        ("Nodes", "Edit addresses", "form[aria-label=Addresses]", "addresses"),
        ("Tokens", "Change Home Assistant", "[aria-label=Categories]", "token-scope"),
        ("Skills", "Edit triage", "form textarea", "skill-editor"),
        ("Model", "Add a model", "[aria-label=Provider]", "add-model"),
        ("Routstr", "Add funds", "#cashu-token", "add-funds"),
    ] {
        settings.click("[role=tab]", page).await;
        settings.click("button", button).await;
        settings.wait_until("return !!find(args, '')", json!(shown)).await;
        tour.stop(&settings, &format!("settings-{view}")).await;
    }

    settings.click("[role=tab]", "Skills").await;
    // The editor has kept its draft.
    settings.click("form button", "Cancel").await;
    settings.click("button", "Describe a skill").await;
    settings.wait_for_text("dialog", "Just ask instead").await;
    tour.stop(&settings, "settings-skill-dialog").await;
    settings.press("Escape").await;

    // Escape takes a second thought back, and the focus with it.
    settings.click("[role=tab]", "Tokens").await;
    settings.tab_to("button", "Revoke Home Assistant").await;
    settings.press("Return").await;
    settings.wait_for_text("[role=alert] :focus", "Cancel").await;
    tour.stop(&settings, "settings-second-thought").await;
    settings.press("Escape").await;
    settings.wait_for(":focus[aria-label='Revoke Home Assistant']").await;

    rig.desk.skerry(&["media", "dawn", "--buy"]);
    settings.wait_for("[aria-label=Offer]").await;
    tour.stop(&settings, "purchase-offer").await;
    settings.tab_to("button", "Show invoice").await;
    settings.press("Return").await;
    settings.wait_for("[data-stage=unpaid] code").await;
    tour.stop(&settings, "purchase-invoice").await;

    let link = format!("https://example.org/{}", "long/".repeat(300));
    for (command, request, words, view) in [
        ("manage", json!({ "type": "seed_words" }), "seed words", "confirm-money"),
        ("everyday", json!({ "type": "open_link", "url": link }), "example.org", "confirm-link"),
    ] {
        begin(&settings, command, request).await;
        let question = app.confirmation(words).await;
        tour.stop_without_resizing(&question, view).await;
        question.press("Escape").await;
        rig.wait_until_hidden("Skerry: confirm").await;
    }
    app.chat().await.say("restart lnd").await;
    let question = app.confirmation("Restart LND?").await;
    question.wait_for("#approve:enabled").await;
    tour.stop_without_resizing(&question, "confirm-write").await;
    question.tab_to("#approve", "").await;
    question.press("Return").await;
    rig.wait_until_hidden("Skerry: confirm").await;

    settings.click("[role=tab]", "Terminal").await;
    settings.click("button", "Start Shell").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text(".xterm-rows", "bash-").await;
    stop_at_terminal(&settings, &terminal, "terminal").await;

    rig.node.go_down();
    settings.click("[role=tab]", "Radio").await;
    let failure = settings.wait_for_text("[role=status]", "did not load").await;
    assert!(failure.contains("Check that it is on"), "{failure}");
    tour.stop(&settings, "settings-radio-failed").await;
    settings.click("[role=tab]", "Nodes").await;
    settings.wait_for_text("[role=alert]", "not answering").await;
    tour.stop(&settings, "settings-nodes-offline").await;
}

#[tokio::test]
async fn a_new_token_and_the_wallet_from_its_seed_to_its_last_sat() {
    let (rig, mut tour) = (Rig::granting(&["apps"]).await, Tour::default());
    let bazaar = Bazaar::start(Path::new(rig.desk.built("skerry-bazaar").get_program()));
    rig.desk.skerry(&["proxy", "set", &bazaar.its("proxy")]);
    let app = rig.launch().await;
    let settings = app.settings_at("tokens").await;
    settings.click("button", "New token").await;
    settings.fill("input[name=name]", "Home Assistant").await;
    settings.click("[aria-label=Categories] button", "Apps").await;
    tour.stop(&settings, "settings-token-form").await;
    settings.click("button", "Make token").await;
    settings.wait_for("[aria-label='New token'] code").await;
    tour.stop(&settings, "settings-token-made").await;

    manage(&settings, json!({ "type": "set_mint", "url": bazaar.its("mint") })).await;
    manage(&settings, json!({ "type": "fund_by_token", "token": bazaar.its("token") })).await;
    settings.click("[role=tab]", "Routstr").await;
    for (opener, button, question, shown, view) in [
        ("Back up", "Show the words", "seed words", "[aria-label='Seed words']", "settings-seed"),
        ("Take out", "Make a token", "as a token?", "[aria-label=Token]", "settings-take-out"),
    ] {
        settings.click("[aria-label=Funds] button", opener).await;
        settings.click("[aria-label=Funds] button", button).await;
        app.confirmation(question).await.approve().await;
        rig.wait_until_hidden("Skerry: confirm").await;
        settings.wait_for(shown).await;
        tour.stop(&settings, view).await;
    }
}

#[tokio::test]
async fn a_terminal_chat_from_its_start_to_its_end() {
    let (rig, mut tour) = (Rig::granting(&[]).await, Tour::default());
    rig.desk.skerry(&["terminal", "add", "Shell", "bash --norc"]);
    let app = rig.launch().await;
    let (chat, settings) = (app.chat().await, app.settings_at("terminal").await);
    settings.click("[aria-label=Agent] button", "Shell").await;
    settings.click("button", "Start Shell").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text(".xterm-rows", "bash-").await;

    chat.click("nav .nav-item", "Shell").await;
    chat.wait_for_text("[aria-label='Terminal chat']", "Running").await;
    tour.stop(&chat, "terminal-chat").await;

    terminal.focus().await;
    rig.desk.screen.xdotool(&["type", "--delay", "2", "exit 3"]);
    terminal.press("Return").await;
    terminal.wait_for_text("footer", "Ended with code 3").await;
    stop_at_terminal(&settings, &terminal, "terminal-ended").await;

    terminal.press("ctrl+shift+w").await;
    until("the window to close", async || (app.window_count().await == 2).then_some(())).await;
    chat.click("button", "Show the terminal").await;
    let terminal = app.terminal().await;
    terminal.wait_for_text("main", "No transcript was kept").await;
    stop_at_terminal(&settings, &terminal, "terminal-no-transcript").await;
}
