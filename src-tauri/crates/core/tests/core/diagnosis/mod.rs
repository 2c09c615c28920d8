//! `app_diagnose` and `health_check`, against a simulated node.

mod health;
mod one_app;
mod scoring;

use skerry_protocol::{Action, Category, Category::*, Input};
use skerry_testkit::SimNode;

use crate::rig::Rig;

const EVERYTHING: [Category; 5] = [Apps, System, Bitcoin, Network, Wallet];

/// The node is prepared before Skerry first sees it, so that no earlier reading lingers.
async fn rig_with(categories: &[Category], prepare: impl FnOnce(&SimNode)) -> Rig {
    let node = SimNode::start();
    prepare(&node);
    Rig::start(skerry_core::Host::CommandLine, node, categories).await
}

/// Each as "tool" or "tool app".
fn buttons(actions: &[Action]) -> Vec<String> {
    let call = |action: &Action| match &action.input {
        Input::Call { call } => format!("{} {}", call.tool, call.args["app"].as_str().unwrap_or_default()),
        other => panic!("{other:?}"),
    };
    actions.iter().map(|action| call(action).trim_end().to_owned()).collect()
}
