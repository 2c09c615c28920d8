//! A local model in one click.

use skerry_testkit::{Delivery, FileHost, LlamaStandIn};

use crate::harness::Rig;

#[tokio::test]
async fn with_nothing_to_run_a_model_the_offer_says_what_to_install() {
    let (rig, llama) = (Rig::fresh().await, LlamaStandIn::install());
    rig.desk.skerry(&["model", "settings", "--program", &llama.program()]);
    drop(llama);
    let app = rig.launch().await;
    let settings = app.settings().await;
    settings.click("button", "Stay on this computer").await;
    settings.click("[aria-label=Catalog] button", "Set up").await;
    settings.wait_for_text("[role=note]", "brew install llama.cpp").await;
    settings.screenshot("local-model-missing").await;
}

#[tokio::test]
async fn the_first_run_offers_a_model_whose_download_can_be_cancelled_and_finished_in_settings() {
    let (rig, host, llama) = (Rig::fresh().await, FileHost::start(), LlamaStandIn::install());
    let catalog = [host.put_model("wren", &b"GGUF".repeat(500_000)), host.put_model("rook", b"GGUF")];
    let (url, key) = host.put_catalog(&catalog);
    host.put("rook.gguf", "not what the catalog names");
    rig.desk.skerry(&[
        "model",
        "settings",
        "--program",
        &llama.program(),
        "--catalog",
        &url,
        "--catalog-key",
        &key,
    ]);
    let app = rig.launch().await;
    let settings = app.settings().await;
    settings.click("button", "Stay on this computer").await;
    settings.wait_for_text("[aria-label=Catalog]", "Recommended").await;
    settings.screenshot("local-model-offer").await;
    assert_eq!((host.starts().len(), llama.starts().len()), (0, 0));

    host.will(Delivery::StallsAfter(800_000));
    settings.click("[aria-label=Catalog] button", "Set up").await;
    settings.wait_for_text(".progress", "40% of 2 MB").await;
    settings.screenshot("local-model-progress").await;
    settings.press("Return").await;
    settings.wait_for_text("[aria-label=Catalog]", "800 kB of").await;
    settings.click("button", "Start chatting").await;
    app.wait_until_only_chat_is_open().await;

    app.chat().await.invoke("open_settings", serde_json::json!({ "page": "model" })).await.unwrap();
    let settings = app.settings().await;
    settings.click("button", "All models").await;
    settings.click("[aria-label='Set up rook']", "").await;
    settings.wait_for_text("[role=alert]", "not the file that the catalog names").await;
    settings.screenshot("local-model-corrupt").await;
    settings.click("button", "Resume").await;
    settings.wait_for_text("[aria-label=Catalog]", "Installed").await;
    settings.wait_for_text("[aria-label=Models]", "wren").await;
    rig.desk.skerry(&["call", "set_theme", r#"{"theme":"dark"}"#]);
    settings.click("button", "Options").await;
    settings.fill("input[type=number]", "25").await;
    settings.press("Return").await;
    settings.wait_for_text("form [role=status]", "Saved").await;
    settings.screenshot("local-model-installed").await;
    assert!(rig.desk.skerry(&["model", "settings", "--json"]).contains("\"idle_minutes\":25"));

    let chat = app.chat().await;
    chat.say("Who wrote the story about the lighthouse?").await;
    chat.wait_for_text("main", "I am model.gguf.").await;
    app.end_with("KILL").await;
    llama.latest().process.wait_until_gone().await;
}
