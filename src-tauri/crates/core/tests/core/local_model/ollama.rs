use serde_json::json;
use skerry_testkit::{Delivery, HttpProxy};

use super::*;

async fn with_ollama() -> Local {
    let local = Local::start().await;
    local.rig.model.come_up();
    local
}

#[tokio::test]
async fn a_running_ollama_pulls_the_model_with_progress_over_all_layers() {
    let local = with_ollama().await;
    local.rig.model.will_pull([
        json!({ "status": "pulling manifest" }),
        json!({ "status": "pulling a", "digest": "sha256:a", "total": 900 }),
        json!({ "status": "pulling a", "digest": "sha256:a", "total": 900, "completed": 900 }),
        json!({ "status": "pulling b", "digest": "sha256:b", "total": 100, "completed": 50 }),
        Value::Null,
        json!({ "status": "verifying sha256 digest" }),
        json!({ "status": "success" }),
    ]);
    let (status, ()) = tokio::join!(local.install(), async {
        assert_eq!(local.progress_reaches(950).await.total_bytes, 1000);
        local.rig.model.release();
    });

    let active = status.unwrap().active.unwrap();
    assert_eq!((active.provider, active.model.id.as_str()), (Provider::Ollama, "wren:1b"));
    assert_eq!(
        (local.held().await, local.host.starts().len(), local.llama.starts().len()),
        ((true, 0), 0, 0)
    );
    let latest = local.rig.settings.departures(10).await.unwrap().departures;
    assert!(
        latest.iter().any(|departure| departure.url.ends_with("/library/wren/manifests/1b")),
        "{latest:?}"
    );
}

#[tokio::test]
async fn a_pull_that_fails_or_breaks_off_adds_nothing() {
    let local = with_ollama().await;
    local.rig.model.will_pull([json!({ "error": "write blobs: no space left on device" })]);
    assert_refused(local.install().await, ErrorCode::Model, "no space left on device");
    local.rig.model.will_pull([json!({ "status": "pulling manifest" })]);
    assert_refused(local.install().await, ErrorCode::Model, "the connection broke");
    assert_eq!(local.held().await, (false, 0));
}

#[tokio::test]
async fn under_a_proxy_ollama_is_passed_over_and_each_hop_is_proxied_and_recorded() {
    let local = with_ollama().await;
    let (proxy, mut wren) = (HttpProxy::to(local.host.address()), local.wren.clone());
    wren["url"] = "http://models.invalid/wren.gguf".into();
    local.publish(&[wren]).await;
    local.rig.settings.set_proxy(Some(proxy.url())).await.unwrap();

    assert_eq!(local.install().await.unwrap().active.unwrap().provider, Provider::LlamaServer);
    let hops = ["http://models.invalid/wren.gguf", "http://models.invalid/wren.gguf?Signature=a%2Bb"];
    assert_eq!(proxy.asked(), hops.map(|url| format!("GET {url} HTTP/1.1")));
    let latest = local.rig.settings.departures(2).await.unwrap().departures;
    assert_eq!([&latest[1].url, &latest[0].url], hops);
    assert!(local.rig.model.requests().iter().all(|request| request.path != "/api/pull"));
}

#[tokio::test]
async fn setting_a_proxy_stops_a_download_that_does_not_use_it() {
    let local = Local::start().await;
    let proxy = HttpProxy::to(local.host.address());
    local.host.will(Delivery::StallsAfter(1000));
    let (stopped, ()) = tokio::join!(local.install(), async {
        local.progress_reaches(1000).await;
        local.rig.settings.set_proxy(Some(proxy.url())).await.unwrap();
    });
    assert_eq!(stopped.unwrap_err().code, ErrorCode::Cancelled);
}

#[tokio::test]
async fn ollama_is_told_the_idle_time() {
    let local = with_ollama().await;
    local.set(|old| LocalModelSettings { idle_minutes: 3, ..old }).await.unwrap();
    local.rig.model.will_say("Woolf.");
    local.rig.say(QUESTION).await;
    assert_eq!(local.rig.model.chats()[0]["keep_alive"], "180s");
}
