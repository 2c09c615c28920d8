//! Searching inside documents, against ripgrep on the same text, and how indexing grows.

use std::{env, fs, io::Write, ops::Range, path::Path, thread, time::Duration};

use rayon::prelude::*;
use serde_json::Value;
use skerry_testkit::Desk;

use crate::{
    programs::{self, timed},
    report::{Comparison, Samples},
};

const DOCUMENTS: usize = 20_000;
const DOCUMENTS_A_FOLDER: usize = 100;
/// About four pages on average.
const WORDS: Range<usize> = 200..3000;
const VOCABULARY: f64 = 50_000.0;
/// By rank in the vocabulary: words that are in a third of the documents, and down to one in 300.
const SOUGHT: [usize; 7] = [400, 1000, 2500, 5000, 10_000, 20_000, 45_000];
const ROUNDS: usize = 3;

pub fn compare() -> Vec<Comparison> {
    let (desk, scratch) = (Desk::new(&programs::folder()), programs::roomy_scratch());
    let library = scratch.path().join("library");
    let all = env::var("BENCH_DOCUMENTS")
        .map_or(DOCUMENTS, |size| size.parse().expect("BENCH_DOCUMENTS is a number"));
    let few = all / 10;

    let (mut small, mut large) = (Samples::default(), Samples::default());
    write(&desk, &library, 0..few);
    (0..ROUNDS).for_each(|_| small.add(index(&desk, &library, few)));
    write(&desk, &library, few..all);
    large.add(index(&desk, &library, all));

    desk.skerry(&["grant", "files"]);
    let [mut ours, mut rescanning, mut theirs] = [(); 3].map(|()| Samples::default());
    for rank in (0..ROUNDS).flat_map(|_| SOUGHT) {
        let word = word(rank);
        let (millis, files) =
            timed(desk.command("rg").args(["--files-with-matches", "-i", "-w", &word]).arg(&library));
        theirs.add(millis);
        // A folder that has just changed makes the next search scan first, and the one after it not.
        fs::File::open(&library)
            .and_then(|top| top.set_modified(std::time::SystemTime::now()))
            .expect("it is touched");
        thread::sleep(Duration::from_millis(50));
        rescanning.add(search(&desk, &word, &files));
        ours.add(search(&desk, &word, &files));
    }
    let row = |name: &str, unit, skerry, baseline, target| Comparison {
        name: format!("{name}, {all} documents"),
        unit,
        skerry,
        baseline,
        target,
    };
    vec![
        row("Search", "ms", ours, theirs.clone(), Some(0.2)),
        row("Rescan and search", "ms", rescanning, theirs, None),
        row("Indexing each", "µs", large, small, Some(1.5)),
    ]
}

/// Microseconds a document, into an empty data folder.
fn index(desk: &Desk, library: &Path, documents: usize) -> f64 {
    eprintln!("Indexing {documents} documents.");
    // There is none before the first.
    let _ = fs::remove_dir_all(desk.data_folder());
    let (millis, printed) = timed(desk.built("skerry").args(["folder", "add"]).arg(library));
    assert!(printed.contains(&format!(": {documents} documents.")), "{printed}");
    millis * 1000.0 / documents as f64
}

/// The whole `files_search`, names included, as one process. `files` is what ripgrep found.
fn search(desk: &Desk, word: &str, files: &str) -> f64 {
    let (millis, printed) = timed(desk.built("skerry").args(["--json", "documents", "search", word]));
    let events = printed.lines().map(|line| serde_json::from_str::<Value>(line).expect("an event is JSON"));
    let passages = events.filter_map(|event| event["card"]["passages"].as_array().cloned()).flatten();
    let paths: Vec<_> =
        passages.filter_map(|passage| passage["citation"]["path"].as_str().map(str::to_owned)).collect();
    let are_right = paths.iter().all(|path| files.lines().any(|file| file.ends_with(path)));
    assert!(are_right && paths.len() >= files.lines().count().min(20), "{word}: {printed}");
    millis
}

/// Prose whose words follow Zipf's law.
fn write(desk: &Desk, library: &Path, numbers: Range<usize>) {
    let words: Vec<_> = (0..=VOCABULARY as usize).map(word).collect();
    numbers.into_par_iter().for_each(|number| {
        let (mut random, mut text) = (fastrand::Rng::with_seed(number as u64), Vec::new());
        for _ in 0..random.usize(WORDS) {
            let gap = [".\n\n", ". ", ". ", ". ", ", ", ", ", ", "].get(random.usize(..64)).unwrap_or(&" ");
            write!(text, "{}{gap}", words[VOCABULARY.powf(random.f64()) as usize])
                .expect("memory is written");
        }
        let folder = library.join(format!("shelf {}", number / DOCUMENTS_A_FOLDER));
        fs::create_dir_all(&folder).expect("a folder is made");
        fs::write(folder.join(format!("paper {number}.md")), text).expect("a document is written");
    });
    // Or writing them out would slow whoever goes first.
    desk.command("sync").arg("-f").arg(library).status().expect("sync runs");
}

/// Common words are short. None ends as an English form of another does.
fn word(mut rank: usize) -> String {
    let mut word = String::new();
    while rank > 0 {
        word.extend([b"bdfghjklmnprtvwz"[rank % 16], b"aiou"[rank / 16 % 4]].map(char::from));
        rank /= 64;
    }
    word + "k"
}
