//! Launch time and idle memory, against an empty Tauri window.

use std::{thread, time::Duration};

use crate::{
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const LAUNCH_ROUNDS: usize = 51;
const MEMORY_ROUNDS: usize = 5;

/// Long enough for the live feed to connect and for everything loaded lazily to arrive.
pub const IDLE_AFTER: Duration = Duration::from_secs(5);

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring launch time and idle memory.");
    let (usual, with_history) = (Setting::new(true), Setting::new(true).with_chats(10_000));
    let contenders: [&dyn Fn() -> Running; 3] =
        [&|| Running::empty_window(&usual.desk), &|| Running::skerry(&usual.desk), &|| {
            Running::skerry(&with_history.desk)
        }];
    let (mut launch, mut memory) = <([Samples; 3], [Samples; 3])>::default();

    // Fills the page, font and shader caches for all alike.
    contenders.iter().for_each(|start| drop(start()));
    for round in 0..LAUNCH_ROUNDS {
        // The order turns, so that none always follows the same other.
        for index in (round..round + 3).map(|turn| turn % 3) {
            let running = contenders[index]();
            launch[index].add(running.launch.as_secs_f64() * 1000.0);
            if round < MEMORY_ROUNDS {
                thread::sleep(IDLE_AFTER);
                memory[index].add(running.memory());
            }
        }
    }

    let against_empty = |name: &str, unit, target, [empty, usual, with_history]: [Samples; 3]| {
        [(name.to_owned(), usual), (format!("{name}, 10,000 chats"), with_history)].map(|(name, skerry)| {
            Comparison { name, unit, skerry, baseline: empty.clone(), target: Some(target) }
        })
    };
    let launch = against_empty("Launch", "ms", 1.5, launch);
    launch.into_iter().chain(against_empty("Idle memory", "MiB", 1.3, memory)).collect()
}
