//! Prints `ui/src/protocol.ts`.

fn main() {
    print!("{}", skerry_protocol::typescript());
}
