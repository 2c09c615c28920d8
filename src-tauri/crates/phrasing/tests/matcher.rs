//! The notation, on a lexicon small enough to read at a glance.

use skerry_phrasing::{Kind, Matcher, Value};

const LEXICON: &str = "spell: whats=what is, ten=10
<soft> = the|my|a
<filler> = what|is|show|on {node:node}
<veto> = what is a
<opening> = hey
<closing> = thanks
<write_opening> = hey|can you @favour=yes
<write_closing> = thanks|on {node:node}|everywhere @node=all
<glue> = if|to|on|thanks|everywhere|lines
";

const ENTRIES: [(&str, Kind, &str); 6] = [
    ("disk", Kind::Read, "any: disk|storage + free|usage ~ space\n  |room"),
    ("logs", Kind::Read, "any: {app:app-<glue>} + log ~ {lines:number} lines"),
    ("read", Kind::Read, "read {path:file-<glue>}"),
    ("show", Kind::Read, "show storage usage now\nread {path:words} aloud"),
    ("say", Kind::Read, "read {text:words} aloud"),
    ("stop", Kind::Write, "stop {app:app-<glue>}\nnote : {title:headline} {text:rest}"),
];

/// Each line is a request, then ` => ` and its best reading, if it has one that is not contested.
fn check(table: &str) {
    let matcher = Matcher::new(&[LEXICON], ENTRIES.map(|(_, kind, source)| (kind, source)));
    for line in table.lines().map(str::trim) {
        let (text, expected) = line.split_once(" => ").unwrap_or((line, ""));
        let best = matcher.readings(text, &["Attic"]).into_iter().next().filter(|best| !best.is_contested);
        let parts = best.iter().flat_map(|best| {
            let values = best.args.iter().map(|(_, value)| match value {
                Value::Text(text) => text.clone(),
                Value::Number(number) => number.to_string(),
            });
            [ENTRIES[best.entry].0.to_owned()].into_iter().chain(values)
        });
        assert_eq!(parts.collect::<Vec<_>>().join("|"), expected, "{text}");
    }
}

#[test]
fn a_read_needs_each_part_in_any_order_and_no_word_left_over() {
    check(
        "what's my free disk space => disk
        room on attic, disk usage => disk|Attic
        disk space
        free disk space on cellar
        what is a free disk
        ten lines Worker-2 log => logs|Worker-2|10",
    );
}

#[test]
fn a_slip_counts_unless_it_makes_another_word() {
    check(
        "stroage usge => disk
        stpo lnd => stop|lnd
        shop lnd
        stops lnd",
    );
}

#[test]
fn the_closer_fit_wins_and_a_tie_is_contested() {
    check(
        "show storage usage now => show
        read poems aloud",
    );
}

#[test]
fn a_doubtful_mark_or_every_node_cancels_a_write() {
    check(
        "hey, stop lnd on attic! => stop|lnd|Attic
        can you stop lnd? => stop|lnd
        stop lnd?
        'stop lnd'
        stop lnd...
        stop lnd if idle
        stop lnd everywhere",
    );
}

#[test]
fn free_text_is_kept_as_typed_however_long() {
    check(
        "read \"My Docs/to-do.txt\" => read|My Docs/to-do.txt
        read ../up.txt => read|../up.txt
        note: Is it 5 °C? => stop|Is it 5 °C?|Is it 5 °C?",
    );
    let long = "word ".repeat(500);
    check(&format!("note: {long}end => stop|{long}end|{}", ["word"; 8].join(" ")));
    check(&format!("free disk {} but not really", "space ".repeat(50)));
}
