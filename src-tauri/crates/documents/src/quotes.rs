//! The double quotes of a CSV file that was typed or edited by hand. A stray one makes one cell of
//! the rows up to the next, and so takes their passwords out of the column that the scrubber knows.

use csv::StringRecord;

use crate::{
    Outcome,
    table::{SAMPLE_ROWS, commonest, records},
};

/// Without the spaces that begin a cell, after which a quote would not count as one.
pub fn unpadded(text: &str, separator: u8) -> String {
    enum Place {
        CellStart,
        Plain,
        Quoted,
        AfterQuote,
    }
    let mut place = Place::CellStart;
    let keep = |&character: &char| {
        place = match (&place, character) {
            (Place::Quoted, '"') => Place::AfterQuote,
            (Place::Quoted, _) | (Place::CellStart | Place::AfterQuote, '"') => Place::Quoted,
            _ if character == '\n' || character == char::from(separator) => Place::CellStart,
            (Place::CellStart, ' ') => return false,
            _ => Place::Plain,
        };
        true
    };
    text.chars().filter(keep).collect()
}

/// `first_line` is the number that the text's first line has in its file.
pub fn check(text: &str, separator: u8, first_line: usize) -> Outcome<()> {
    let shape = Shape::of(text, separator.into());
    for record in records(text, separator).flatten() {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let rest = text.get(start..).unwrap_or_default();
        let line_of = |quoted: &str| {
            let at = quoted.lines().next().and_then(|opening| rest.find(opening)).unwrap_or_default();
            first_line + text[..text.len() - rest.len() + at].matches('\n').count()
        };
        // A cell that is meant to have several lines stands in the text as it would be written.
        let tall = record.iter().filter(|cell| cell.trim_end().contains('\n'));
        let written: Vec<_> = tall.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect();
        if let Some(open) = written.iter().find(|cell| !rest.contains(*cell)) {
            let line = line_of(open);
            return Err(format!(
                "has a double quote on line {line} that is never closed. Close or remove it."
            ));
        }
        if let Some(first) = written.first().filter(|_| shape.has_several_rows_in(&record)) {
            let line = line_of(first);
            return Err(format!(
                "has a double quote on line {line} that makes one cell of what look like several rows. \
                 Remove it, or put that cell on one line."
            ));
        }
    }
    Ok(())
}

/// What the lines look like if no quote is believed.
struct Shape {
    separator: char,
    usual_width: Option<usize>,
    first_secret_column: Option<usize>,
}

impl Shape {
    fn of(text: &str, separator: char) -> Self {
        let lines = || text.lines().take(SAMPLE_ROWS).filter(|line| line.contains(separator));
        let is_secret = |heading: &str| skerry_scrub::heads_secrets(heading.trim_matches(['"', ' ']));
        Self {
            separator,
            usual_width: commonest(lines().map(|line| line.split(separator).count())).map(|(_, width)| width),
            first_secret_column: lines().find_map(|line| line.split(separator).position(is_secret)),
        }
    }

    /// Where both readings make sense, as with an address, the quotes are believed unless secrets are at stake.
    fn has_several_rows_in(&self, record: &StringRecord) -> bool {
        let joined = record.iter().collect::<Vec<_>>().join(&self.separator.to_string());
        let lines = joined.lines().filter(|line| !line.trim().is_empty());
        let widths: Vec<_> = lines.map(|line| line.split(self.separator).count()).collect();
        let only_its_lines_fit = self
            .usual_width
            .is_some_and(|usual| record.len() != usual && widths.iter().all(|&width| width == usual));
        let may_hide_secrets = self.first_secret_column.is_some_and(|column| {
            let lines_with_one = widths.iter().filter(|&&width| width > column.max(1)).count();
            lines_with_one > usize::from(record.len() > column)
        });
        only_its_lines_fit || may_hide_secrets
    }
}

#[cfg(test)]
mod tests {
    use skerry_scrub::Scrubber;
    use skerry_testkit::fuzz;

    use crate::table::read;

    #[test]
    fn a_stray_quote_is_named_with_its_line() {
        for (saved, words) in [
            ("sep=,\nSite,Password\nnas,first\n\"router,second\nshed,third\n", "line 4 that is never closed"),
            (
                "Site,Password\n\n\"nas,first\nrouter,second\n\"shed, far\",third\n",
                "line 3 that is never closed",
            ),
            ("Site,Password\n\"nas,first\nrouter\",second\n", "line 2 that makes one cell"),
            ("Item,Size,Left\nRope,9,1\nFuse,\"5,4\nPipe,3,2\"\n", "line 3 that makes one cell"),
        ] {
            let why = read(saved).unwrap_err();
            assert!(why.contains(words), "{why}");
        }
    }

    #[test]
    fn quotes_that_are_meant_are_believed() {
        for (saved, row) in [
            ("Item,Note\nPipe 3/4\",\"two\nlines\"\n", "| Pipe 3/4\" | two lines |\n"),
            ("Name,Address\nBob,\"1 Quay\nLeith, Scotland\"\n", "| Bob | 1 Quay Leith, Scotland |\n"),
            (
                "Site,User,Password,Note\nnas,bob,x,\"old,\nnew, too\"\n",
                "| nas | bob | x | old, new, too |\n",
            ),
            ("Item, Size, Left\nFuse, \"5, \"\"or\"\", 6\", 4\n", "| Fuse | 5, \"or\", 6 | 4 |\n"),
        ] {
            let text = read(saved).unwrap().text;
            assert!(text.ends_with(row), "{text}");
        }
    }

    #[test]
    fn fuzzed_quotes_never_take_a_password_past_the_scrubber() {
        for mut mutator in fuzz(300) {
            let separator = *mutator.pick(&[",", ", ", ";", "\t"]);
            let random = &mut mutator.random;
            let (width, height) = (random.usize(2..5), random.usize(2..6));
            let secret = random.usize(..width);
            let cell = |row: usize, column: usize| match (row, column == secret) {
                (0, true) => "Password".to_owned(),
                (0, false) => ["Site", "User", "Note", "Place"][column].to_owned(),
                (_, true) => "marzipan".to_owned(),
                (_, false) => format!("shed {row}"),
            };
            let mut cells: Vec<_> = (0..width * height).map(|at| cell(at / width, at % width)).collect();
            // Within one line the quotes mean just what they say.
            let row = random.usize(..height - 1);
            cells[row * width + random.usize(..width)].insert(0, '"');
            cells[random.usize((row + 1) * width..width * height)].push('"');
            let saved: String = cells.chunks(width).map(|row| row.join(separator) + "\n").collect();

            if let Ok(extract) = read(&saved) {
                assert!(!Scrubber::default().secrets(&extract.text).contains("marzipan"), "{saved}");
            }
        }
    }
}
