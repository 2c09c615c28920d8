//! How long a write takes to be put to the owner. What follows a yes is the node's time.

use std::{
    io::{Read, Write},
    process::Stdio,
    thread::{self, JoinHandle},
    time::{Duration, Instant, SystemTime, UNIX_EPOCH},
};

use skerry_testkit::Desk;

const DEADLINE: Duration = Duration::from_secs(10);
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// Milliseconds by the clock that a page reads too.
pub fn now() -> f64 {
    SystemTime::now().duration_since(UNIX_EPOCH).expect("it is after 1970").as_secs_f64() * 1000.0
}

/// Closes the next confirmation window, and gives the time at which it got the keyboard.
pub fn decline_next(desk: &Desk) -> JoinHandle<Option<f64>> {
    let (mut look, mut close) = (desk.command("xdotool"), desk.command("xdotool"));
    look.args(["getactivewindow", "getwindowname"]);
    close.args(["key", "alt+F4"]);
    thread::spawn(move || {
        let started = Instant::now();
        while !look.output().ok()?.stdout.starts_with(b"Skerry: confirm") {
            (started.elapsed() < DEADLINE).then(|| thread::sleep(BETWEEN_LOOKS))?;
        }
        let asked = now();
        close.status().ok()?.success().then_some(asked)
    })
}

/// The milliseconds until the question is on a terminal, and what is printed after a no.
pub fn decline_on_terminal(desk: &Desk, text: &str) -> Result<(f64, String), String> {
    let mut terminal = desk.command("script");
    terminal.args(["--quiet", "--command", r#"exec "$SKERRY" --json ask "$TEXT""#, "/dev/null"]);
    terminal.env("SKERRY", desk.built("skerry").get_program()).env("TEXT", text);
    let started = Instant::now();
    let mut running = terminal.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("script starts");
    let (mut printed, mut piece) = (String::new(), [0; 4096]);
    while !printed.contains("[y/N]") {
        match running.stdout.as_mut().expect("it is piped").read(&mut piece).expect("it is read") {
            0 => break,
            length => printed += &String::from_utf8_lossy(&piece[..length]),
        }
    }
    let millis = started.elapsed().as_secs_f64() * 1000.0;
    let mut keyboard = running.stdin.take().expect("it is piped");
    let was_asked = printed.contains("[y/N]") && writeln!(keyboard, "n").is_ok();
    let rest = running.wait_with_output().expect("it ends").stdout;
    if was_asked { Ok((millis, String::from_utf8_lossy(&rest).into_owned())) } else { Err(printed) }
}
