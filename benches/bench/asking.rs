//! `skerry ask "disk space"`, against curl making the same call.

use std::{process::Command, time::Instant};

use serde_json::json;

use crate::{
    programs::output,
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const METHOD: &str = "system.disk-status";
const WARM_UP_ROUNDS: usize = 3;
const ROUNDS: usize = 41;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring the command line.");
    let mut comparisons = Vec::new();
    for (tls, scheme) in [(false, "HTTP"), (true, "HTTPS")] {
        let setting = Setting::new(tls);
        comparisons.push(race(&setting, None, format!("Ask, by itself, {scheme}")));
        let desktop = Running::skerry(&setting.desk);
        comparisons.push(race(&setting, Some(&desktop), format!("Ask, through the desktop, {scheme}")));
    }
    comparisons
}

fn race(setting: &Setting, desktop: Option<&Running>, name: String) -> Comparison {
    let mut ask = setting.desk.built("skerry");
    ask.args(["ask", "disk space"]);
    let mut curl = signed_in_curl(setting);
    let (mut skerry, mut baseline) = (Samples::default(), Samples::default());
    for round in 0..WARM_UP_ROUNDS + ROUNDS {
        for (command, samples) in [(&mut ask, &mut skerry), (&mut curl, &mut baseline)] {
            // A desktop that is still drawing the last chat would slow curl, and flatter Skerry.
            if let Some(desktop) = desktop {
                desktop.wait_until_idle();
            }
            let (calls_before, started) = (setting.node.count(METHOD), Instant::now());
            let printed = output(command);
            let took = started.elapsed();

            // A wrong or remembered answer would be quick too.
            assert!(printed.contains("62"), "{command:?} printed {printed}");
            assert_eq!(setting.node.count(METHOD), calls_before + 1, "calls made by {command:?}");
            if round >= WARM_UP_ROUNDS {
                samples.add(took.as_secs_f64() * 1000.0);
            }
        }
    }
    Comparison { name, unit: "ms", skerry, baseline, target: Some(2.5) }
}

/// curl gets every advantage: its cookies as arguments, and no certificate to check.
pub fn signed_in_curl(setting: &Setting) -> Command {
    let call = |body: serde_json::Value| {
        let mut curl = setting.desk.command("curl");
        curl.args(["--silent", "--fail", "--insecure", "--header", "Content-Type: application/json"]);
        curl.args(["--data", &body.to_string(), &format!("{}/rpc/v1", setting.node.url())]);
        curl
    };
    let mut sign_in =
        call(json!({ "method": "auth.login", "params": { "password": setting.node.password() } }));
    let jar = output(sign_in.args(["--cookie-jar", "-", "--output", "/dev/null"]));
    let cookie = |name| {
        let value = jar.lines().find_map(|line| Some(line.split_once(&format!("\t{name}\t"))?.1));
        value.expect("the node sets its cookies")
    };

    let mut curl = call(json!({ "method": METHOD }));
    curl.args(["--cookie", &format!("session={}; csrf_token={}", cookie("session"), cookie("csrf_token"))]);
    curl.args(["--header", &format!("X-CSRF-Token: {}", cookie("csrf_token"))]);
    curl
}
