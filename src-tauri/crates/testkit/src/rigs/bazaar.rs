//! Runs `skerry-bazaar`, whose mint nothing here may link.

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
};

use serde_json::Value;

pub struct Bazaar {
    child: Child,
    places: Value,
}

impl Bazaar {
    pub fn start(program: &Path) -> Self {
        let spawned = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            spawned.unwrap_or_else(|error| panic!("{} is not built; use make: {error}", program.display()));
        let line = BufReader::new(child.stdout.take().expect("it is piped")).lines().next();
        let places =
            serde_json::from_str(&line.expect("it starts").expect("it prints text")).expect("it prints JSON");
        Self { child, places }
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
