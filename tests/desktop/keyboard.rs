//! The chat window with no pointer.

use serde_json::json;

use crate::{
    confirming::DONE,
    harness::{Rig, Window},
};

async fn wait_for_focus(window: &Window<'_>, selector: &str) {
    window.wait_until("return document.activeElement.matches(args)", json!(selector)).await;
}

async fn activate(window: &Window<'_>, selector: &str, words: &str) {
    window.tab_to(selector, words).await;
    window.press("Return").await;
}

#[tokio::test]
async fn an_app_is_restarted_a_folder_walked_and_an_album_played_by_keys_alone() {
    let rig = Rig::granting(&["apps", "files", "media"]).await;
    rig.node.stock_library();
    rig.desk.skerry(&["music", "scan"]);
    let app = rig.launch().await;
    let chat = app.chat().await;

    chat.press("ctrl+1").await;
    chat.tab_to("[role=searchbox]", "Filter apps").await;
    rig.desk.screen.xdotool(&["type", "btcpay"]);
    activate(&chat, "[data-app] button", "Restart BTCPay").await;
    let confirm = app.confirmation("Restart BTCPay").await;
    activate(&confirm, "#approve:enabled", "").await;
    chat.wait_for(DONE).await;
    app.wait_until_only_chat_is_open().await;

    chat.press("ctrl+9").await;
    activate(&chat, "#section-folders", "").await;
    chat.wait_for("[aria-label='In the folder'] [data-item=Films]").await;
    chat.tab_to("[aria-label='In the folder'] .main", "").await;
    chat.press("Down").await;
    wait_for_focus(&chat, "[data-item=Films] .main").await;
    chat.press("Return").await;
    wait_for_focus(&chat, "[aria-posinset='1'] [data-item*='.'] .main").await;

    chat.press("ctrl+6").await;
    activate(&chat, "[aria-label=Albums] .main", "").await;
    activate(&chat, ".detail-page .primary", "Play").await;
    activate(&chat, "[aria-label=Player] button", "Queue").await;
    chat.wait_for("dialog [aria-current=true]").await;
    chat.press("Escape").await;
    wait_for_focus(&chat, "[aria-label=Player] [aria-label=Queue]").await;

    activate(&chat, "nav button", "Options for").await;
    wait_for_focus(&chat, "[role=menuitem]").await;
    for key in ["End", "Return"] {
        chat.press(key).await;
    }
    activate(&chat, ".toast button", "Undo").await;
    chat.wait_for_text("nav button", "btcpay").await;
}
