use skerry_library::subtitles::cues;
use skerry_testkit::fuzz;

/// The same two cues, as people and programs really write them.
const FILES: [&str; 8] = [
    "1\n00:00:01,000 --> 00:00:02,500\nSalt & 1 < 2\n2\n00:01:03,000 --> 00:01:04,000\n42\n",
    "00:00:01,000 --> 00:00:02,500\n{\\an8}Salt & 1 < 2\n\n00:01:03,000 --> 00:01:04,000\n42\n\n",
    "1\n0:0:1-->0:0:2,5 X1:1\n\n<font color=\"red\">Salt</font> & 1 < 2\n\n\n2\n00:01:03 --> 00:01:04\n42",
    "7\n00:01:03,000 --> 00:01:04,000\n42\n\n8\n00:02:00,000 --> 00:02:01,000\n\n\u{feff}1\n00:00:01,000 --> 00:00:02,500\nSalt & 1 < 2\n",
    "WEBVTT\nKind: captions\n\n00:01.000 --> 00:02.500 align:start\n \nSalt<00:00:01.500><c> &amp; 1 &lt; 2</c>\n\n01:03.000 --> 01:04.000\n42\n",
    "WEBVTT\n\nSTYLE\n::cue {}\n\nfirst\n00:01.000 --> 00:02.500\n<v Bob>Salt &amp; 1 &lt; 2\n\nNOTE\na draft\n\nsecond\n01:03.000 --> 01:04.000\n42\n",
    "[Script Info]\n\n[Events]\nFormat: Layer, Start, End, Style, Text\nComment: 0,0:00:00.00,0:00:01.00,A,no\n\
     Dialogue: 0,0:00:01.00,0:00:02.50,A,{\\pos(1,2)}Salt\\h& 1 < 2{a remark}\nDialogue: 0,0:01:03.00,0:01:04.00,A,42\n\
     Dialogue: 0,0:02:00.00,0:02:01.00,A,{\\p1}m 0 0 l 1 1{\\p0}\n",
    "[V4 Styles]\nFormat: Name\n[events]\nDialogue: Marked=0,0:00:01.00,0:00:02.50,A,,0000,0000,0000,,Salt & 1 < 2\n\
     Dialogue: Marked=0,0:01:03.00,0:01:04.00,A,,0000,0000,0000,,42",
];

#[test]
fn untidy_files_lose_no_cue_and_gain_no_markup() {
    for file in FILES {
        let cues = cues(file);
        let read: Vec<_> = cues.iter().map(|cue| (cue.start_ms, cue.end_ms, cue.text.as_str())).collect();
        assert_eq!(read, [(1000, 2500, "Salt & 1 < 2"), (63_000, 64_000, "42")], "{file}");
    }
}

#[test]
fn fuzzed_text_above_a_cue_never_costs_that_cue() {
    for mut mutator in fuzz(2000) {
        let damaged = mutator.text(&FILES);
        let cues = cues(&format!("{damaged}\n\n9\n00:09:00,000 --> 00:09:01,000\nLand!\n"));

        assert!(cues.is_sorted_by_key(|cue| cue.start_ms));
        assert!(cues.iter().any(|cue| cue.start_ms == 540_000 && cue.text == "Land!"), "{damaged}");
    }
}
