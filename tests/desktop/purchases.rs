//! Buying a peer's item, and saving it.

use std::fs;

use serde_json::{Value, json};
use skerry_testkit::{BOATHOUSE, SimInvoices, SimItem, landscape};

use crate::{
    harness::{Rig, Window},
    isolation::is_forbidden,
};

const NAME: &str = "Dawn over the sound.png";

pub async fn everyday(chat: &Window<'_>, request: Value) -> Value {
    chat.invoke("everyday", json!({ "request": request })).await.unwrap()
}

/// The width at which the page could load it, or 0.
async fn width_of(chat: &Window<'_>, wanted: Value) -> Value {
    let address = everyday(chat, json!({ "type": "media_addresses", "wanted": [wanted] })).await;
    let load = "const image = Object.assign(new Image(), { src: args });
        return image.decode().then(() => image.naturalWidth, () => 0)";
    chat.run(load, address[0]["url"].clone()).await
}

#[tokio::test]
async fn a_picture_goes_from_locked_to_owned_and_is_saved_through_the_native_dialog() {
    let (rig, picture) = (Rig::granting(&["media"]).await, landscape("dawn", 640, 420));
    rig.node.peer_shares(BOATHOUSE, SimItem::new(NAME, &picture).priced(2100));
    let app = rig.launch().await;
    let chat = app.chat().await;
    everyday(&chat, json!({ "type": "refresh_content", "node": null, "force": true })).await;
    let query = json!({ "text": "dawn", "sort": "title", "offset": 0, "limit": 1 });
    let listed =
        async || everyday(&chat, json!({ "type": "content", "query": query })).await["items"][0].clone();
    let locked = listed().await["media"].clone();
    assert_eq!(width_of(&chat, json!({ "use": "play", "media": locked })).await, 0);
    assert_eq!(width_of(&chat, json!({ "use": "preview", "media": locked })).await, 400);
    let buy = json!({ "request": { "type": "buy", "media": locked, "price_sats": 2100 } });
    assert!(
        is_forbidden(&chat.invoke("manage", buy.clone()).await)
            && chat.invoke("everyday", buy).await.is_err()
    );

    chat.press("ctrl+8").await;
    chat.click("[data-item]:has([data-price=locked]) .main", "").await;
    chat.click(".detail-page button", "Buy for 2,100 sats").await;
    let settings = app.settings().await;
    settings.wait_for_text("[aria-label=Offer]", NAME).await;
    everyday(&chat, json!({ "type": "set_theme", "theme": "dark" })).await;
    settings.wait_for(":root[data-theme=dark]").await;
    settings.screenshot("purchase-offer").await;
    settings.click("button", "Show invoice").await;
    let invoice = settings.wait_for("[data-stage=unpaid] code").await;
    settings.screenshot("purchase-invoice").await;
    rig.node.pay(&invoice);
    settings.wait_for_text("[aria-label=Owned]", "2,100 sats").await;
    settings.screenshot("purchase-owned").await;

    chat.wait_for(".detail-page [data-price=owned]").await;
    let owned = listed().await;
    assert_eq!(owned["price"]["state"], "owned");
    assert_eq!(width_of(&chat, json!({ "use": "play", "media": owned["media"] })).await, 640);

    let folder = rig.desk.keyring.home().join("Kept");
    fs::create_dir(&folder).unwrap();
    chat.focus().await;
    everyday(&chat, json!({ "type": "save_media", "media": owned["media"] })).await;
    rig.choose_in_dialog(&format!("Choose a folder for {NAME}"), &folder).await;
    chat.wait_for_text("[aria-label=Saving] [data-state=saved]", NAME).await;
    chat.screenshot("saved").await;
    assert_eq!(chat.accessibility_faults().await, [""; 0]);
    assert!(fs::read(folder.join(NAME)).unwrap() == picture);
}

#[tokio::test]
async fn a_sellers_words_stay_text_and_an_inflated_invoice_is_not_shown() {
    let (rig, name) = (Rig::granting(&["media"]).await, "<img src=x> **Pay** `twice`.mp3");
    rig.node.peer_shares(BOATHOUSE, SimItem::new(name, "song").priced(5));
    rig.node.issue_invoices(SimInvoices { times_the_price: Some(100), ..SimInvoices::default() });
    let app = rig.launch().await;

    rig.desk.skerry(&["media", "twice", "--buy"]);
    let settings = app.settings().await;
    settings.wait_for_text("[aria-label=Offer] h3", name).await;
    settings.click("button", "Show invoice").await;

    settings.wait_for_text("[role=alert]", "asks for 500 sats, not 5").await;
    settings.screenshot("purchase-refused").await;
    assert_eq!(settings.count("main :is(img, code, figure)").await, 0);
    settings.click("button", "Not now").await;
    settings.wait_for_text("main", "Nothing bought yet").await;
}
