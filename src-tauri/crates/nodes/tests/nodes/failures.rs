use serde_json::json;
use skerry_nodes::System;
use skerry_protocol::{ErrorCode, Problem};
use skerry_testkit::Fault;

use crate::rig::{Rig, assert_says, impatient};

async fn problem(rig: &Rig) -> Problem {
    let problem = Problem::from(rig.node.disks().await.unwrap_err());
    assert_eq!(rig.sim.secrets_in(&problem.message), [""; 0]);
    assert!(!problem.message.contains("127.0.0.1"), "{problem}");
    problem
}

#[tokio::test]
async fn each_bad_reply_is_one_clear_error_after_one_request() {
    let rig = Rig::new().await;
    for (fault, code, words) in [
        (Fault::RateLimit, ErrorCode::Limit, "Try again in a minute"),
        (Fault::ProxyRateLimit, ErrorCode::Limit, "Try again in a minute"),
        (Fault::BackendUnavailable, ErrorCode::Offline, "HTTP 502"),
        (Fault::BackendTimeout, ErrorCode::Offline, "HTTP 504"),
        (Fault::Outsider, ErrorCode::Offline, "Join its network or VPN"),
        (Fault::Dashboard, ErrorCode::NotANode, "a web page"),
        (Fault::Redirect(format!("{}/elsewhere", rig.sim.url())), ErrorCode::NotANode, "a redirect"),
        (Fault::Garbage, ErrorCode::NotANode, "Check that its address"),
        (Fault::Result(json!([1, 2])), ErrorCode::NotANode, "unexpected shape"),
        (Fault::Endless, ErrorCode::Limit, "larger than 64 MiB"),
        (Fault::Zeros(2_000_001), ErrorCode::Limit, "over 2 million values"),
        (Fault::Forbidden, ErrorCode::Node, "insufficient permissions"),
        (Fault::Error("Unknown method: system.disk-status".to_owned()), ErrorCode::Node, "Update the node"),
        (Fault::leaky_error(), ErrorCode::Node, "Container failed"),
    ] {
        rig.sim.forget_requests();
        rig.sim.fail_everything(fault);
        let problem = problem(&rig).await;
        assert_eq!((problem.code, rig.sim.requests().len()), (code, 1), "{problem}");
        assert_says(problem, words);
    }
    rig.sim.clear_faults();
    rig.node.disks().await.unwrap();
}

#[tokio::test]
async fn a_node_that_hangs_or_is_down_is_offline() {
    let rig = Rig::with(impatient()).await;
    rig.sim.fail_everything(Fault::Hang);
    assert_says(problem(&rig).await, "no answer came within");
    rig.sim.go_down();
    assert_eq!(problem(&rig).await.code, ErrorCode::Offline);
}
