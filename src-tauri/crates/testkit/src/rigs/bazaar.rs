//! Runs `skerry-bazaar`, whose mint nothing here may link.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

use serde_json::Value;

pub struct Bazaar {
    child: Child,
    printed: Lines<BufReader<ChildStdout>>,
    places: Value,
}

impl Bazaar {
    pub fn start(program: &Path) -> Self {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.unwrap_or_else(|error| panic!("{} is not built; use make: {error}", program.display()));
        let mut printed = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        Self { child, places: next_json(&mut printed), printed }
    }

    /// In sats: the ecash that exists `with_customers`, and what providers hold `unrefunded`.
    pub fn books(&mut self) -> Value {
        writeln!(self.child.stdin.as_ref().expect("it is piped")).expect("it listens");
        next_json(&mut self.printed)
    }

    /// `mint`, `token`, `relay`, `reviewer`, `proxy`, `provider` or that provider's `unpaid` model.
    pub fn its(&self, what: &str) -> String {
        self.places[what].as_str().unwrap_or_else(|| panic!("it has no {what}")).to_owned()
    }
}

impl Drop for Bazaar {
    /// Waiting closes its standard input.
    fn drop(&mut self) {
        let _ = self.child.wait();
    }
}

fn next_json(printed: &mut Lines<BufReader<ChildStdout>>) -> Value {
    serde_json::from_str(&printed.next().expect("it runs").expect("it prints text")).expect("it prints JSON")
}
