//! One question to twenty nodes, against the same question to one.

use std::time::{Duration, Instant};

use skerry_testkit::{SimNode, SimOptions};

use crate::{
    programs::output,
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const NODES: usize = 20;
const LATENCY: Duration = Duration::from_millis(100);
const WARM_UP_ROUNDS: usize = 2;
const ROUNDS: usize = 21;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring {NODES} nodes.");
    let setting = Setting::new(true);
    setting.node.set_latency(LATENCY);
    let add = |number| {
        let node = SimNode::start_with(SimOptions { tls: true, ..SimOptions::default() });
        setting.desk.add_node(&format!("node-{number}"), &node);
        setting.desk.skerry(&["grant", "system"]);
        node.set_latency(LATENCY);
        node
    };
    let _others: Vec<_> = (1..NODES).map(add).collect();

    let by_itself = race(&setting, None, "20 nodes, by itself");
    let desktop = Running::skerry(&setting.desk);
    vec![by_itself, race(&setting, Some(&desktop), "20 nodes, through the desktop")]
}

fn race(setting: &Setting, desktop: Option<&Running>, name: &str) -> Comparison {
    let (mut skerry, mut baseline) = (Samples::default(), Samples::default());
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        for (request, rows, samples) in
            [("disk space on all nodes", NODES, &mut skerry), ("disk space", 1, &mut baseline)]
        {
            if let Some(desktop) = desktop {
                desktop.wait_until_idle();
            }
            let started = Instant::now();
            let printed = output(setting.desk.built("skerry").args(["ask", request]));
            let took = started.elapsed();

            assert!(printed.matches("(62% used)").count() >= rows, "{request} printed {printed}");
            if round >= WARM_UP_ROUNDS {
                samples.add(took.as_secs_f64() * 1000.0);
            }
        }
    }
    Comparison { name: name.to_owned(), unit: "ms", skerry, baseline, target: Some(1.5) }
}
