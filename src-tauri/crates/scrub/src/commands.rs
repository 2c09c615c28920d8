//! Passwords that a program's own syntax marks: `mysql -pX`, `requirepass X`, `IDENTIFIED BY 'X'`.

use std::ops::Range;

use crate::{
    keys::{is_ordinary, is_placeholder, looks_made_up},
    labelled::{Quote, bare_value, is_stand_in},
    scan::{LOOKAHEAD, before, is_one_of, skip_blanks, word_at},
};

const MYSQL_CLIENTS: &[&str] = &[
    "mysql",
    "mysqladmin",
    "mysqlcheck",
    "mysqldump",
    "mysqlimport",
    "mariadb",
    "mariadb-admin",
    "mariadb-dump",
];

pub fn secret_after(text: &str, name: &Range<usize>) -> Option<Range<usize>> {
    let word = &text[name.clone()];
    let next = || Some(skip_blanks(text, name.end)).filter(|next| *next > name.end);
    let runs = |programs| is_argument_of(programs, before(text, name.start, 2 * LOOKAHEAD));
    if word.starts_with("-p") && runs(MYSQL_CLIENTS) {
        // `docker run --name mysql -p3306:3306` publishes a port.
        let attached = word_at(text, name.start + 2);
        let is_ports = attached.contains(':') && !attached.contains(char::is_alphabetic);
        argument(text, name.start + 2).filter(|_| !is_ports)
    } else if (word == "-p" && is_argument_of(&["sshpass"], before(text, name.start, "sshpass ".len())))
        || (word == "-a" && runs(&["redis-cli", "valkey-cli"]))
    {
        argument(text, next()?)
    } else if is_one_of(word.trim_start_matches('-'), &["requirepass", "masterauth"]) {
        let start = next()?;
        let lead_in = before(text, name.start, 40).trim_matches([' ', '\t', '#']).to_ascii_lowercase();
        let is_setting = lead_in.is_empty() || lead_in.ends_with("config set") || word.starts_with('-');
        let value = word_at(text, start);
        let is_secret = looks_made_up(value) || (is_setting && !is_ordinary(value));
        is_secret.then(|| argument(text, start))?
    } else if word.eq_ignore_ascii_case("by") {
        let lead_in = before(text, name.start, LOOKAHEAD);
        let quote = Quote::at(text, next()?)?;
        // In lower case it is also plain English, so an account must be named.
        let lower = lead_in.to_ascii_lowercase();
        let is_sql =
            word == "BY" || ["@", "create user", "alter user"].iter().any(|sign| lower.contains(sign));
        (is_sql && lower.split_whitespace().rev().take(3).any(|word| word == "identified"))
            .then(|| quote.inside(text))
    } else {
        None
    }
}

fn is_argument_of(programs: &[&str], lead_in: &str) -> bool {
    let mut words = lead_in.split_whitespace().rev().take_while(|word| !matches!(*word, "|" | "&&" | ";"));
    lead_in.ends_with([' ', '\t'])
        && words.any(|word| {
            let program = word.rsplit(['"', '\'', '`', '(', '=']).next().unwrap_or(word);
            programs.contains(&program.rsplit("bin/").next().unwrap_or(program))
        })
}

fn argument(text: &str, start: usize) -> Option<Range<usize>> {
    let head = word_at(text, start);
    let bare = head.trim_matches(['"', '\'', '`']);
    let is_variable = bare
        .strip_prefix('$')
        .is_some_and(|name| name.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_'));
    if is_variable || is_placeholder(bare) || is_stand_in(head) {
        return None;
    }
    Some(match Quote::at(text, start) {
        Some(quote) => quote.inside(text),
        None => bare_value(text, start),
    })
}
