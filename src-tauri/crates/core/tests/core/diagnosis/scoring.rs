//! Stages failures on a simulated node and tallies what the real tool says of them.

#[path = "../../../../diagnose/tests/diagnose/cases.rs"]
pub mod cases;

use cases::{Burial, Case, Tally};
use serde_json::json;
use skerry_protocol::{CardBody, Category::*};
use skerry_testkit::SimApp;

use crate::rig::Rig;

pub async fn score(cases: &[Case], burials: &[Burial]) -> Tally {
    let mut tally = Tally::default();
    for case in cases {
        // A node for each, because the client keeps a list of apps for a moment.
        let rig = Rig::granting(&[Apps, System]).await;
        stage(&rig, case);
        for (seed, &burial) in burials.iter().enumerate() {
            let log = case.buried(burial, seed);
            rig.node.edit_app(&case.app, |app| app.stdout = log.clone());
            let card = rig.call("app_diagnose", json!({ "app": case.app })).await.card();
            let CardBody::Diagnosis { evidence, restart_advised, .. } = card.body else { panic!("{card:?}") };
            tally.add(case, burial, &log, &evidence, restart_advised);
        }
    }
    tally
}

fn stage(rig: &Rig, case: &Case) {
    rig.node.edit_apps(|apps| {
        let absent = [&case.app]
            .into_iter()
            .chain(&case.stopped_apps)
            .filter(|id| apps.iter().all(|app| app.id != **id));
        let added: Vec<_> = absent.map(|id| SimApp::new(id, id)).collect();
        apps.extend(added);
        apps.iter_mut().filter(|app| case.stopped_apps.contains(&app.id)).for_each(SimApp::stop);
    });
    rig.node.edit_app(&case.app, |app| {
        app.state = case.state.clone().leak();
        app.health = case.health.clone().map_or("none", |health| health.leak());
        app.running = matches!(app.state, "running" | "starting");
        app.exit_code = case.exit_code;
    });
    if let Some(percent) = case.disk_percent {
        rig.node.edit_system(|system| {
            system.disk_used_bytes = (system.disk_total_bytes as f64 * percent / 100.0) as u64
        });
    }
}
