use serde_json::json;
use skerry_nodes::NodeError;
use skerry_protocol::ErrorCode;
use skerry_store::Remote;
use skerry_testkit::{Fault, RefusingAddress, SimNode};

use crate::rig::{assert_says, no_names};

async fn locate(address: &str, allow_http: bool) -> Result<Remote, NodeError> {
    skerry_nodes::locate(address, allow_http, &no_names()).await
}

fn at(url: &str, fingerprint: Option<String>) -> Remote {
    Remote { addresses: vec![url::Url::parse(url).unwrap().into()], proxy: None, fingerprint }
}

#[tokio::test]
async fn an_https_node_is_found_and_pinned_however_its_address_is_typed() {
    let sim = SimNode::start_tls();
    let host = sim.address();
    let expected = at(&sim.url(), Some(sim.fingerprint()));
    for typed in [
        host.to_string(),
        format!("  {host}/\n"),
        format!("HTTPS://{host}"),
        format!("https://{host}/dashboard/apps?tab=2#lnd"),
    ] {
        assert_eq!(locate(&typed, true).await.unwrap(), expected, "{typed}");
    }
    assert!(
        sim.requests()
            .iter()
            .all(|sent| sent.target() == "auth.isSetup" && !sent.headers.contains_key("cookie"))
    );
}

#[tokio::test]
async fn a_bare_host_on_loopback_falls_back_to_http_but_an_https_url_does_not() {
    let sim = SimNode::start();
    let port = sim.address().port();
    for host in ["127.0.0.1", "localhost", "[::ffff:7f00:1]"] {
        let expected = at(&format!("http://{host}:{port}"), None);
        assert_eq!(locate(&format!("{host}:{port}"), false).await.unwrap(), expected);
    }
    assert_says(
        locate(&format!("https://{}", sim.address()), true).await.unwrap_err(),
        "TLS handshake failed",
    );
}

#[tokio::test]
async fn plain_http_beyond_loopback_needs_consent() {
    let sim = SimNode::start();
    // Not loopback by its spelling, yet it leads to the test's own server.
    let host = format!("0.0.0.0:{}", sim.address().port());
    for typed in [format!("http://{host}"), host] {
        assert_eq!(locate(&typed, false).await.unwrap_err().code(), ErrorCode::NeedsHttpConsent);
        assert_eq!(locate(&typed, true).await.unwrap().fingerprint, None);
    }
}

#[tokio::test]
async fn a_malformed_address_is_refused_unechoed_and_uncontacted() {
    let sim = SimNode::start();
    let host = sim.address();
    for typed in [
        format!("http://admin:hunter2@{host}"),
        format!("hunter2@{host}"),
        format!("ftp://{host}/hunter2"),
        "hunter2 is my password".to_owned(),
        "127.0.0.1:hunter2".to_owned(),
        "https://".to_owned(),
        " ".to_owned(),
    ] {
        let error = locate(&typed, true).await.unwrap_err();
        assert_eq!(error.code(), ErrorCode::Invalid, "{typed}");
        assert!(!format!("{error} {error:?}").contains("hunter2"));
    }
    assert_eq!(sim.requests(), []);
}

#[tokio::test]
async fn something_that_is_not_a_node_is_named_as_such() {
    let sim = SimNode::start();
    for (fault, words) in [
        (Fault::Dashboard, "a web page"),
        (Fault::Redirect(format!("{}/elsewhere", sim.url())), "a redirect"),
        (Fault::Garbage, "other than a node's data"),
        (Fault::Result(json!({ "status": "ok" })), "does not answer as one"),
        (Fault::Outsider, "private network or VPN"),
    ] {
        sim.fail_everything(fault);
        let error = locate(&sim.url(), false).await.unwrap_err();
        assert_eq!(error.code(), ErrorCode::NotANode);
        assert_says(error, words);
    }
    assert_eq!(sim.count("/elsewhere"), 0);
}

#[tokio::test]
async fn a_node_that_is_off_starting_or_not_set_up_is_told_apart() {
    let nobody = RefusingAddress::reserve();
    assert_says(locate(&nobody.url(), false).await.unwrap_err(), "the connection was refused");

    let sim = SimNode::start();
    sim.fail_once("auth.isSetup", Fault::BackendUnavailable);
    sim.fail_once("auth.isSetup", Fault::Result(json!(false)));
    assert!(matches!(locate(&sim.url(), false).await, Err(NodeError::ServiceDown(502))));
    assert!(matches!(locate(&sim.url(), false).await, Err(NodeError::NotSetUp)));
}
