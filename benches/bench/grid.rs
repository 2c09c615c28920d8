//! The grid of songs in the real window, on a huge library against a small one.

use crate::{
    music_files::{Blanks, most_songs},
    page::Scripted,
    programs,
    report::{Comparison, Samples},
    setting::Setting,
};

const FEW: usize = 200;
const ROUNDS: usize = 9;
/// In the order in which `grid.js` returns them.
const MEASURES: [(&str, Option<f64>); 4] = [
    ("Grid opens", Some(1.5)),
    ("Grid scrolls", Some(1.5)),
    ("Grid jumps to its end", None),
    ("Grid scrolls by title", None),
];

pub fn compare() -> Vec<Comparison> {
    let many = most_songs();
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

async fn measure(songs: usize) -> [Samples; 4] {
    eprintln!("Measuring a grid of {songs} songs.");
    let Setting { desk, .. } = &Setting::new(true);
    let scratch = programs::roomy_scratch();
    Blanks::tiny(desk, scratch.path()).scanned(desk, &scratch.path().join("library"), songs);

    let window = Scripted::start(desk).await;
    let mut times = <[Samples; 4]>::default();
    for round in 0..=ROUNDS {
        window.app.wait_until_idle();
        let measured: [f64; 4] = window
            .run(include_str!("grid.js"), &format!("measure({songs})"))
            .await
            .expect("the grid is measured");
        // The first also loads the view's code, while the launch's rescan may still be running.
        if round > 0 {
            times.iter_mut().zip(measured).for_each(|(samples, millis)| samples.add(millis));
        }
    }
    times
}
