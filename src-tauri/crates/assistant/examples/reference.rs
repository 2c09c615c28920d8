//! Prints `docs/tools.md`.

fn main() {
    print!("{}", skerry_assistant::reference());
}
