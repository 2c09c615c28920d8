//! A CSV file as a Markdown table, whatever parted its cells. The scrubber knows that form, and so
//! finds the column under "Password".

use std::collections::HashMap;

use skerry_protocol::reading::{Extract, Mark, Spot};

use crate::{Outcome, damaged, one_line, quotes};

type Row = Vec<String>;

const SEPARATORS: [u8; 4] = *b"\t;|,";
pub const SAMPLE_ROWS: usize = 200;

pub fn read(file: &str) -> Outcome<Extract> {
    // Excel's own way of naming the separator.
    let named = file.strip_prefix("sep=").and_then(|rest| rest.split_once('\n'));
    let (separator, text) = match named.filter(|(separator, _)| separator.len() == 1) {
        Some((separator, rest)) => (separator.as_bytes()[0], rest),
        None => (likeliest_separator(file), file),
    };
    let (first_line, text) =
        (if text.len() < file.len() { 2 } else { 1 }, &quotes::unpadded(text, separator));
    quotes::check(text, separator, first_line)?;
    let mut rows = rows(text, separator).collect::<Result<Vec<_>, _>>().map_err(damaged)?;
    drop_empty_columns(&mut rows);
    let header = header_of(&rows);
    let titles = rows[..header].iter().map(|row| one_line(&row.join(" ")) + "\n");
    let text = titles.collect::<String>() + &drawn(&rows[header..], true);
    Ok(Extract { text, marks: vec![Mark { line: header as u32, spot: Spot::Header }], gaps: None })
}

/// A row a line. Every row is as wide as the first, or wider.
pub fn drawn(rows: &[Row], has_header: bool) -> String {
    let (mut text, width) = (String::new(), rows.first().map_or(0, Vec::len));
    for (index, row) in rows.iter().enumerate() {
        text.extend(row.iter().map(|cell| format!("| {} ", cell.replace('|', "\\|"))));
        text += &"|  ".repeat(width.saturating_sub(row.len()));
        text += "|\n";
        if index == 0 && has_header {
            text += &"|---".repeat(width);
            text += "|\n";
        }
    }
    text
}

pub fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes()).into_records()
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = csv::Result<Row>> {
    let rows = records(text, separator).map(|record| Ok(record?.iter().map(one_line).collect::<Row>()));
    rows.filter(|row| !row.as_ref().is_ok_and(|row| filled(row) == 0))
}

/// The one that gives most rows the same number of cells. Where the comma only ties, it is a decimal mark.
fn likeliest_separator(text: &str) -> u8 {
    let agreement = |separator: &u8| {
        let text = quotes::unpadded(text, *separator);
        let widths = rows(&text, *separator).take(SAMPLE_ROWS).flatten().map(|row| row.len());
        let count = commonest(widths.filter(|&width| width > 1)).map_or(0, |(count, _)| count);
        // A stray quote may have made one cell of it all.
        (count, count == 0 && text.contains(char::from(*separator)))
    };
    SEPARATORS.into_iter().rev().max_by_key(agreement).unwrap_or(b',')
}

/// How often, and which.
pub fn commonest(numbers: impl Iterator<Item = usize>) -> Option<(usize, usize)> {
    let mut counts = HashMap::new();
    numbers.for_each(|number| *counts.entry(number).or_insert(0) += 1);
    counts.into_iter().map(|(number, count)| (count, number)).max()
}

/// The first row that is about as full as most are. What stands above it is a title.
fn header_of(rows: &[Row]) -> usize {
    let widths = rows.iter().take(SAMPLE_ROWS).map(filled).filter(|&width| width > 1);
    let Some((_, usual)) = commonest(widths) else { return 0 };
    let first_with = |cells: usize| rows.iter().position(|row| filled(row) >= cells).unwrap_or_default();
    let (nearly_full, full) = (first_with((usual - 1).max(2)), first_with(usual));
    // A header may lack a heading. But a short row with a date, above a full row of words, is a title.
    let has_digit = |row: &Row| row.iter().any(|cell| cell.contains(char::is_numeric));
    let is_title = rows[nearly_full..full].iter().any(has_digit) && !has_digit(&rows[full]);
    if is_title { full } else { nearly_full }
}

fn drop_empty_columns(rows: &mut [Row]) {
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or_default()];
    for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[column] |= !cell.is_empty();
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
}

fn filled(row: &Row) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str =
        "| Item | Size, mm | Left |\n|---|---|---|\n| Fuse | 5,2 | 4 |\n| Лампа \\| 灯 | 1,5 |  |\n";

    #[test]
    fn a_table_reads_the_same_however_it_was_saved() {
        for saved in [
            "Item,\"Size, mm\",Left\nFuse,\"5,2\",4\nЛампа | 灯,\"1,5\",\n",
            "Item;Size, mm;Left\nFuse;5,2;4\nЛампа | 灯;1,5;",
            "sep=;\nItem;Size, mm;Left\nFuse;5,2;4\nЛампа | 灯;1,5\n",
            "\nItem\t\"Size,\nmm\"\tLeft\n\n Fuse \t5,2\t4\n\t\t\nЛампа | 灯\t1,5\t\n\n",
            ";Item;Size, mm;Left;;\n;Fuse;5,2;4;;\n;;;;;\n;Лампа | 灯;1,5;;;\n",
        ] {
            assert_eq!(read(saved).unwrap().text, CLEAN, "{saved:?}");
        }
    }

    #[test]
    fn a_title_is_kept_above_the_header_and_counts_as_no_row() {
        let extract = read("Boat stores;;\n;;\nItem;Size, mm;Left\nFuse;5,2;4\nЛампа | 灯;1,5;\n").unwrap();
        assert_eq!(extract.text, format!("Boat stores\n{CLEAN}"));
        let spots = [0, 1, 3, 4].map(|line| Spot::of_line(&extract.marks, line));
        assert_eq!(spots, [None, None, Some(Spot::Row(1)), Some(Spot::Row(2))]);
    }

    #[test]
    fn a_title_with_its_date_in_a_second_cell_is_no_header() {
        let text =
            read("Stores;March 2026;\nItem;Size, mm;Left\nFuse;5,2;4\nЛампа | 灯;1,5;\n").unwrap().text;
        assert_eq!(text, format!("Stores March 2026\n{CLEAN}"));

        let text = read(",2025,2026\nFuse,4,5\nRope,1,2\n").unwrap().text;
        assert!(text.starts_with("|  | 2025 | 2026 |\n|---|"), "{text}");
    }

    #[test]
    fn a_fuzzed_table_is_refused_for_its_quotes_or_has_a_row_a_line() {
        let saved =
            ["Stores;;\nItem;Size, mm;Left\nFuse;5,2;4\n", "sep=,\nItem, Note\nЛампа, \"two\nlines\"\n"];
        for mut mutator in skerry_testkit::fuzz(400) {
            match read(&mutator.text(&saved)) {
                Ok(Extract { text, marks, .. }) => {
                    let mut rows = text.lines().skip(marks[0].line as usize);
                    assert!(rows.all(|row| row.starts_with('|') && row.ends_with('|')), "{text}");
                }
                Err(why) => assert!(why.contains("double quote on line"), "{why}"),
            }
        }
    }
}
