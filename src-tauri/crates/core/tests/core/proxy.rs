//! One proxy for all that leaves the computer. Only the tests' own proxies know the names here.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use serde_json::json;
use skerry_core::{Caller, Host, Resolver};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{HttpProxy, RefusingAddress, ScriptedModel, SimNode, Socks};
use tokio_util::task::AbortOnDropHandle;

use crate::{addresses::until_link, rig::*};

const FAR: &str = "far.test";

async fn set(rig: &Rig, proxy: String) {
    rig.settings.set_proxy(Some(proxy)).await.unwrap();
}

/// Every name leads to loopback, so a direct connection would succeed. Counts the look-ups.
fn count_look_ups(rig: &Rig) -> Arc<AtomicUsize> {
    let count = Arc::new(AtomicUsize::new(0));
    let shared = count.clone();
    rig.core.use_resolver(Resolver::from_fn(move |_| {
        shared.fetch_add(1, Ordering::SeqCst);
        vec![[127, 0, 0, 1].into()]
    }));
    count
}

async fn disk_outcome(rig: &Rig) -> Vec<Outcome> {
    rig.call("disk_status", json!({})).await.outcomes()
}

#[tokio::test]
async fn a_far_model_is_reached_through_either_kind_and_a_local_one_directly() {
    let (rig, cloud) = (Rig::granting(&[]).await, ScriptedModel::start());
    let (socks, http) = (Socks::mapping(FAR, cloud.address()), HttpProxy::to(cloud.address()));
    let server = ModelServer { url: Some(format!("http://{FAR}/v1")), ..ModelServer::new(Provider::Openai) };
    set(&rig, socks.url()).await;
    rig.model.will_say("From here.");
    assert_eq!((rig.say("use your judgement").await.text(), socks.asked()), ("From here.", vec![]));

    rig.settings.add_model(server.clone(), ScriptedModel::MODEL.into()).await.unwrap();
    rig.settings.choose_model(Some("openai".into())).await.unwrap();
    assert_eq!(socks.asked()[0], "far.test:80");
    set(&rig, http.url()).await;
    cloud.will_say("From afar.");
    assert_eq!(rig.say("use your judgement").await.text(), "From afar.");
    assert!(http.asked()[0].contains(" http://far.test/v1/"), "{:?}", http.asked());

    let dead = RefusingAddress::reserve();
    set(&rig, dead.address().to_string()).await;
    assert!(rig.settings.models(server).await.unwrap_err().message.contains("the proxy is off"));
}

#[tokio::test]
async fn a_far_node_and_its_feed_use_the_proxy_and_never_go_round_a_dead_one() {
    let rig = Rig::start(Host::Desktop, SimNode::start_tls(), &[System]).await;
    let (look_ups, port) = (count_look_ups(&rig), rig.node.address().port());
    let (socks, http) = (Socks::mapping(FAR, rig.node.address()), HttpProxy::to(rig.node.address()));
    set(&rig, socks.url()).await;
    assert_eq!((disk_outcome(&rig).await, socks.asked()), (vec![Outcome::Ok], vec![]));

    rig.settings.set_addresses(NODE.into(), vec![format!("{FAR}:{port}")], None, false).await.unwrap();
    let _background = AbortOnDropHandle::new(tokio::spawn(rig.core.clone().run_background()));
    until_link(&rig, Link::Online).await;
    assert_eq!(socks.asked()[0], format!("{FAR}:{port}"));

    let dead = RefusingAddress::reserve();
    set(&rig, dead.address().to_string()).await;
    until_link(&rig, Link::Offline).await;
    rig.node.forget_requests();
    assert_eq!((disk_outcome(&rig).await, rig.node.requests()), (vec![Outcome::Failed], vec![]));

    set(&rig, http.url()).await;
    until_link(&rig, Link::Online).await;
    assert_eq!(http.asked()[0], format!("CONNECT {FAR}:{port} HTTP/1.1"));
    assert_eq!(look_ups.load(Ordering::SeqCst), 0);

    rig.settings.set_proxy(None).await.unwrap();
    assert_eq!(disk_outcome(&rig).await, [Outcome::Ok]);
    assert!(look_ups.load(Ordering::SeqCst) > 0);
}

#[tokio::test]
async fn a_node_is_added_through_the_proxy_but_never_over_plain_http() {
    let (rig, secure, plain) = (Rig::granting(&[]).await, SimNode::start_tls(), SimNode::start());
    let look_ups = count_look_ups(&rig);
    let add = async |name: &str, address: String, node: &SimNode| {
        let login = Login { password: Entered::new(node.password()), code: None };
        rig.settings.add_node(name.into(), address, login, true).await
    };
    let socks = Socks::mapping(FAR, secure.address());
    set(&rig, socks.url()).await;
    assert_eq!(add("shed", FAR.into(), &secure).await.unwrap().fingerprint, Some(secure.fingerprint()));

    let (asked, port) = (socks.asked(), plain.address().port());
    let refused = add("barn", format!("http://{FAR}:{port}"), &plain).await.unwrap_err();
    assert!(refused.message.contains("https://"), "{refused}");
    assert_eq!((plain.requests(), look_ups.load(Ordering::SeqCst)), (vec![], 0));

    add("barn", format!("http://barn.local:{port}"), &plain).await.unwrap();
    assert_eq!(socks.asked(), asked);
}

#[tokio::test]
async fn a_bad_address_changes_nothing_and_the_command_line_needs_a_yes() {
    let rig = Rig::desktop(&[]).await;
    let proxy = RefusingAddress::reserve();
    let (address, kept) = (proxy.address(), Some(format!("socks5h://{}", proxy.address())));
    set(&rig, address.to_string()).await;
    for (typed, words) in [
        (format!("socks5://me:hunter2@{address}"), "user name or a password"),
        (format!("socks4://{address}"), "socks5:// or http://"),
        (format!("http://{address}/proxy.pac"), "a host and a port"),
        ("localhost".to_owned(), "a host and a port"),
        (String::new(), "a host and a port"),
    ] {
        let message = rig.settings.set_proxy(Some(typed)).await.unwrap_err().message;
        assert!(message.contains(words) && !message.contains("hunter2"), "{message}");
    }
    let cli = rig.core.door(Caller::CommandLine);
    assert!(tokio::join!(cli.set_proxy(None), rig.answer(false)).0.is_err());
    assert_eq!(cli.proxy().await, Ok(kept));
    assert_eq!(tokio::join!(cli.set_proxy(None), rig.answer(true)).0, Ok(None));
}
