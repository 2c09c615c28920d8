//! The grid of songs in the real window, on a huge library against a small one.

#[path = "../../tests/desktop/harness/driver.rs"]
mod driver;

use std::env;

use serde_json::json;
use tempfile::TempDir;

use crate::{
    music_files::Blanks,
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const FEW: usize = 200;
const MANY: usize = 200_000;
const ROUNDS: usize = 9;
/// In the order in which `grid.js` returns them.
const MEASURES: [(&str, Option<f64>); 3] =
    [("Grid opens", Some(1.5)), ("Grid scrolls", Some(1.5)), ("Grid jumps to its end", None)];

pub fn compare() -> Vec<Comparison> {
    let many = env::var("BENCH_SONGS").map_or(MANY, |songs| songs.parse().expect("BENCH_SONGS is a number"));
    let runtime = tokio::runtime::Runtime::new().expect("the runtime starts");
    let [few_times, many_times] = [FEW, many].map(|songs| runtime.block_on(measure(songs)));
    let rows = MEASURES.into_iter().zip(many_times).zip(few_times);
    rows.map(|(((name, target), skerry), baseline)| Comparison {
        name: format!("{name}, {many} songs"),
        unit: "ms",
        skerry,
        baseline,
        target,
    })
    .collect()
}

async fn measure(songs: usize) -> [Samples; 3] {
    eprintln!("Measuring a grid of {songs} songs.");
    let Setting { desk, .. } = &Setting::new(true);
    let this_program = env::current_exe().expect("the program has a path");
    // Not in the system's scratch folder, which may be memory and too small.
    let scratch = TempDir::new_in(this_program.with_file_name("")).expect("a scratch folder is made");
    let library = scratch.path().join("library");
    Blanks::tiny(desk, scratch.path()).grow(&library, 0, songs);
    desk.command("sync").arg("-f").arg(&library).status().expect("sync runs");
    desk.skerry(&["music", "scan", library.to_str().expect("the path is text")]);
    desk.skerry(&["grant", "media", "--node", "This computer"]);

    let mut command = desk.built("skerry-desktop");
    let inspector = driver::allow(&mut command);
    let app = Running::start(command.arg("--print-ready"));
    let (window, _driver) = driver::attach(desk, &inspector).await;
    let mut times = <[Samples; 3]>::default();
    for round in 0..=ROUNDS {
        app.wait_until_idle();
        let measured = window.execute_async(include_str!("grid.js"), vec![json!(songs)]).await;
        let measured: [f64; 3] = measured.and_then(|reply| reply.convert()).expect("the grid is measured");
        // The first also loads the view's code, while the launch's rescan may still be running.
        if round > 0 {
            times.iter_mut().zip(measured).for_each(|(samples, millis)| samples.add(millis));
        }
    }
    times
}
