//! A terminal chat that prints 100 MB in its real window: memory against that for 10 MB,
//! and Ctrl-C in the flood against Ctrl-C at rest.

use std::{
    fs, thread,
    time::{Duration, Instant},
};

use skerry_testkit::Desk;

use crate::{
    report::{Comparison, Samples},
    running::Running,
    setting::Setting,
};

const MEGABYTES: u64 = 100;
const INTERRUPTS: usize = 5;
const DEADLINE: Duration = Duration::from_secs(600);
const CONFIRM: &str = "Skerry: confirm";

/// Runs each line that is typed, and notes when it has begun and ended. Asking the screen where its
/// cursor is proves that it has drawn everything before.
const SCRIPT: &str = r#"trap : INT; stty -echo
flood() { yes "$(printf '\033[32m%s\033[0m %s' ok 'a line of output, of about the length that a build prints')"; }
drawn() { printf '\033[6n'; read -rdR; }
touch ended
while read -r line; do (touch begun; eval "$line"); drawn; touch ended; done"#;

pub fn compare() -> Vec<Comparison> {
    eprintln!("Measuring a terminal that prints {MEGABYTES} MB.");
    let setting = Setting::new(true);
    let (desk, home) = (&setting.desk, setting.desk.keyring.home());
    fs::write(home.join("printer"), SCRIPT).expect("the script is written");
    desk.skerry(&["terminal", "add", "printer", "bash printer"]);
    let running = Running::skerry(desk);
    start(desk);
    let noted = |name| fs::remove_file(home.join(name)).is_ok();
    let enter = |line: &str| {
        desk.screen.xdotool(&["type", &format!("{line}\r")]);
        wait_until(Duration::from_millis(1), || noted("begun"));
    };
    wait_until(Duration::from_millis(50), || noted("ended"));
    running.wait_until_idle();

    // The first fills the scrollback and the replay buffer, which are of fixed size.
    let [_, early, late] = [MEGABYTES / 10, MEGABYTES / 10, MEGABYTES].map(|megabytes| {
        let (mut memory, started) = (Samples::default(), Instant::now());
        enter(&format!("flood | head -c {megabytes}MB"));
        wait_until(Duration::from_millis(250), || {
            memory.add(running.anonymous_memory());
            noted("ended")
        });
        eprintln!("{megabytes} MB took {:.1?}.", started.elapsed());
        memory
    });
    let [at_rest, flooded] = ["sleep 600", "flood"].map(|line| {
        let mut times = Samples::default();
        for _ in 0..INTERRUPTS {
            enter(line);
            thread::sleep(Duration::from_millis(500));
            let pressed = Instant::now();
            desk.screen.press("ctrl+c");
            wait_until(Duration::from_millis(1), || noted("ended"));
            times.add(pressed.elapsed().as_secs_f64() * 1000.0);
        }
        times
    });
    let row = |name, unit, skerry, baseline, target| Comparison { name, unit, skerry, baseline, target };
    vec![
        row(format!("Terminal printing {MEGABYTES} MB"), "MiB", late, early, Some(1.1)),
        row("Ctrl-C in a flood".to_owned(), "ms", flooded, at_rest, None),
    ]
}

/// From the command line, with the owner's yes given by keyboard.
fn start(desk: &Desk) {
    let mut command = desk.built("skerry");
    command.args(["terminal", "start", "printer"]).current_dir(desk.keyring.home());
    let mut starting = command.stdout(std::process::Stdio::null()).spawn().expect("the command starts");
    let has_focus = |title| desk.screen.focused_title().is_some_and(|focused| focused == title);
    wait_until(Duration::from_millis(50), || has_focus(CONFIRM));
    wait_until(Duration::from_millis(500), || {
        // Approve is at the lower right, and takes no click until it is armed.
        if let Some(window) = desk.screen.windows(CONFIRM).pop() {
            desk.screen.xdotool(&["mousemove", "--window", &window, "390", "500", "click", "1"]);
        }
        has_focus("Skerry: terminal")
    });
    assert!(starting.wait().expect("the command ends").success());
}

fn wait_until(pause: Duration, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < DEADLINE, "the terminal is stuck");
        thread::sleep(pause);
    }
}
