//! Quick-ask against a new empty window, and its memory.

use std::{
    io::Write,
    process::Stdio,
    thread,
    time::{Duration, Instant},
};

use skerry_testkit::Panel;

use crate::{
    launching::IDLE_AFTER,
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const ROUNDS: usize = 11;
const MEMORY_ROUNDS: usize = 3;
const TITLE: &str = "Skerry: quick ask";

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring quick-ask and the tray.");
    let setting = Setting::new(true);
    let (desk, panel) = (&setting.desk, Panel::start(&setting.desk.keyring));
    let [mut first, mut again, mut by_command, mut new_window, mut launch, mut memory, mut empty_memory] =
        <[Samples; 7]>::default();

    for round in 0..ROUNDS {
        let settle = |running: &Running, memory: &mut Samples| {
            if round < MEMORY_ROUNDS {
                thread::sleep(IDLE_AFTER);
                memory.add(running.memory());
            }
            running.wait_until_idle();
        };
        let mut command = desk.built("examples/empty-window");
        let (requests, mut request) = std::io::pipe().expect("a pipe is made");
        let empty = Running::start(command.arg("--another-on-request").stdin(Stdio::from(requests)));
        launch.add(empty.launch.as_secs_f64() * 1000.0);
        settle(&empty, &mut empty_memory);
        new_window.add(empty.time_until("ready", || writeln!(request).expect("it is asked")));
        drop(empty);

        let skerry = Running::skerry(desk);
        wait_until(|| panel.entry("attic: No problem seen").is_some());
        settle(&skerry, &mut memory);
        let hide = || {
            desk.screen.press("Escape");
            wait_until(|| desk.screen.windows(TITLE).is_empty());
            skerry.wait_until_idle();
        };
        for samples in [&mut first, &mut again] {
            let click = panel.entry("Quick ask").expect("the menu has it");
            samples.add(skerry.time_until("quick ready", || assert!(click())));
            hide();
        }
        let mut command = desk.built("skerry-desktop");
        let run = || assert!(command.arg("--quick").status().expect("it starts").success());
        by_command.add(skerry.time_until("quick ready", run));
        hide();
    }

    let row = |name: &str, unit, skerry, baseline, target| Comparison {
        name: name.to_owned(),
        unit,
        skerry,
        baseline,
        target,
    };
    vec![
        row("Quick-ask", "ms", again, new_window.clone(), Some(0.333)),
        row("Quick-ask, first time", "ms", first, new_window, None),
        row("Quick-ask, by --quick", "ms", by_command, launch, None),
        row("Idle memory, tray and quick-ask", "MiB", memory, empty_memory, Some(1.3)),
    ]
}

pub fn wait_until(is_so: impl Fn() -> bool) {
    let asked = Instant::now();
    while !is_so() {
        assert!(asked.elapsed() < Duration::from_secs(60), "the app did not get there");
        thread::sleep(Duration::from_millis(20));
    }
}
