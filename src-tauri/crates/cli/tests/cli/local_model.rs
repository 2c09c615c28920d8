//! `skerry model install`, and the llama-server that runs of the command share.

use rustix::process::Signal;
use skerry_testkit::{Delivery, FileHost, LlamaStandIn};

use crate::{
    process::Running,
    rig::{Rig, SKERRY},
};

const QUESTION: &str = "Who wrote the story about the lighthouse?";

async fn with_program() -> (Rig, LlamaStandIn) {
    let (rig, llama) = (Rig::without_keyring(), LlamaStandIn::install());
    rig.run(&["model", "settings", "--program", &llama.program()]).await.exits(0).says(&llama.program());
    (rig, llama)
}

async fn with_model() -> (Rig, LlamaStandIn) {
    let (rig, llama) = with_program().await;
    rig.run(&["model", "install", "--file", &llama.model_file("mine.gguf", "")]).await.exits(0).says("mine");
    llama.latest().process.wait_until_gone().await;
    (rig, llama)
}

#[tokio::test]
async fn an_interrupted_install_shows_its_progress_and_the_next_one_finishes_it() {
    let ((rig, _llama), host) = (with_program().await, FileHost::start());
    let (url, key) = host.put_catalog(&[host.put_model("wren", &b"GGUF".repeat(1000))]);
    rig.run(&["model", "settings", "--catalog", &url, "--catalog-key", &key]).await.exits(0);
    rig.run(&["model", "catalog"]).await.exits(0).says("recommended");

    host.will(Delivery::StallsAfter(1000));
    let mut install = rig.start_on_terminal(&["model", "install"]);
    install.expect("Downloading wren: 25%").await;
    install.signal(Signal::INT);
    install.finish().await.says("Stopped");

    let status = rig.run(&["model", "install", "wren", "--json"]).await.exits(0).json();
    assert_eq!(status["active"]["provider"], "llama-server");
    assert_eq!(host.starts(), [0, 1000]);
    assert_eq!(rig.listing(&["model", "catalog"], "installed").await, [true]);
    rig.run(&["ask", QUESTION]).await.exits(0).says("I am model.gguf.");

    rig.run(&["model", "settings", "--bundled-catalog"]).await.exits(0);
    assert_eq!(rig.listing(&["model", "catalog"], "id").await[0], "qwen3-1.7b");
}

#[tokio::test]
async fn without_the_program_nothing_is_downloaded_and_the_error_says_how_to_get_it() {
    let ((rig, llama), host) = (with_program().await, FileHost::start());
    let (url, key) = host.put_catalog(&[host.put_model("wren", b"GGUF")]);
    rig.run(&["model", "settings", "--catalog", &url, "--catalog-key", &key]).await.exits(0);
    drop(llama);

    rig.run(&["model", "install"]).await.says("brew install llama.cpp").exits(2);
    assert_eq!(host.starts().len(), 0);
}

#[tokio::test]
async fn the_server_ends_with_a_run_that_is_killed() {
    let (rig, llama) = with_model().await;
    let asking = rig.start(&["ask", "Please hold on for me"]);
    llama.wait_until_holding().await;

    asking.signal(Signal::KILL);
    llama.latest().process.wait_until_gone().await;
    rig.run(&["ask", QUESTION]).await.exits(0).says("I am mine.gguf.");
}

#[tokio::test]
async fn runs_share_one_server_which_stays_until_the_last_has_ended() {
    let (rig, llama) = with_model().await;
    let first = rig.start(&["ask", "Please hold on for me"]);
    llama.wait_until_holding().await;
    rig.run(&["ask", QUESTION]).await.exits(0).says("I am mine.gguf.");
    let second = rig.start(&["ask", "Please hold on for me too"]);
    llama.wait_until_holding().await;

    first.signal(Signal::KILL);
    first.finish().await;
    llama.release();
    second.finish().await.exits(0).says("I am mine.gguf.");
    assert_eq!(llama.starts().len(), 2, "one for the install, and one for all three runs");
    llama.latest().process.wait_until_gone().await;
}

#[tokio::test]
async fn the_server_gets_no_flags_from_the_environment() {
    let (rig, llama) = with_model().await;
    let mut command = rig.command(&[SKERRY], &["ask", QUESTION]);
    command.env("LLAMA_ARG_TOOLS", "all");
    Running::piped(command).finish().await.exits(0);
    assert_eq!(llama.latest().variables, ["LLAMA_API_KEY"]);
}
