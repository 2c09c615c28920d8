//! A program with a window, from its start to the end of its last process.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use skerry_testkit::Desk;

const DEADLINE: Duration = Duration::from_secs(60);
const IDLE_FOR: Duration = Duration::from_millis(100);
/// The unit of processor time in `/proc`.
const TICK: Duration = Duration::from_millis(10);

/// Ended when dropped.
pub struct Running {
    child: Child,
    /// Each line that it prints, and when.
    lines: mpsc::Receiver<(String, Instant)>,
    /// From just before the start to the line in which the page says that it has been painted.
    pub launch: Duration,
}

impl Running {
    pub fn skerry(desk: &Desk) -> Self {
        Self::start(desk.built("skerry-desktop").arg("--print-ready"))
    }

    pub fn empty_window(desk: &Desk) -> Self {
        Self::start(&mut desk.built("examples/empty-window"))
    }

    /// The proportional set size of the program and all its descendants, in MiB.
    pub fn memory(&self) -> f64 {
        let processes = family(self.child.id());
        assert!(processes.len() >= 3, "the web and network processes were not found");
        processes.into_iter().map(|process| mebibytes(process, "Pss:").expect("memory can be read")).sum()
    }

    /// What they have allocated, in MiB, which no other program's use of a library changes.
    /// A descendant may end while it is counted.
    pub fn anonymous_memory(&self) -> f64 {
        family(self.child.id()).into_iter().filter_map(|process| mebibytes(process, "Anonymous:")).sum()
    }

    /// What the program alone has allocated, in MiB.
    pub fn own_memory(&self) -> f64 {
        anonymous_memory_of(self.child.id())
    }

    /// Waits until none of its processes has used the processor for a moment.
    pub fn wait_until_idle(&self) {
        let (processes, asked) = (family(self.child.id()), Instant::now());
        let ticks = || processor_ticks_of(&processes);
        loop {
            let before = ticks();
            thread::sleep(IDLE_FOR);
            if ticks() == before {
                return;
            }
            assert!(asked.elapsed() < DEADLINE, "the app is never idle");
        }
    }

    pub fn processor_time_over(&self, spell: Duration) -> Duration {
        let processes = family(self.child.id());
        let before = processor_ticks_of(&processes);
        thread::sleep(spell);
        TICK * (processor_ticks_of(&processes) - before) as u32
    }

    /// From just before `ask` until the program prints `line`, in milliseconds.
    pub fn time_until(&self, line: &str, ask: impl FnOnce()) -> f64 {
        let asked = Instant::now();
        ask();
        (self.printed(line) - asked).as_secs_f64() * 1000.0
    }

    pub fn start(command: &mut Command) -> Self {
        let started = Instant::now();
        let mut child = command.stdout(Stdio::piped()).spawn().expect("the program starts");
        let output = BufReader::new(child.stdout.take().expect("it is piped")).lines();
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            for line in output.map_while(Result::ok) {
                let _ = sender.send((line, Instant::now()));
            }
        });
        let mut running = Self { child, lines, launch: Duration::ZERO };
        running.launch = running.printed("ready") - started;
        running
    }

    fn printed(&self, awaited: &str) -> Instant {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(DEADLINE).ok());
        lines.find(|(line, _)| line == awaited).expect("the window becomes usable").1
    }
}

impl Drop for Running {
    /// Waits for the descendants too, which would otherwise share the next run's processors and pages.
    fn drop(&mut self) {
        let (processes, asked) = (family(self.child.id()), Instant::now());
        let _ = Command::new("sh").args(["-c", &format!("kill -TERM {}", self.child.id())]).status();
        // Only a process that is still running has an executable.
        let is_running = |process| Path::new(&format!("/proc/{process}/exe")).exists();
        while processes.iter().any(is_running) && asked.elapsed() < DEADLINE {
            thread::sleep(Duration::from_millis(10));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub fn anonymous_memory_of(process: u32) -> f64 {
    mebibytes(process, "Anonymous:").expect("memory can be read")
}

fn processor_ticks_of(processes: &[u32]) -> u64 {
    processes.iter().filter_map(|&process| processor_ticks(process)).sum()
}

fn mebibytes(process: u32, label: &str) -> Option<f64> {
    let totals = fs::read_to_string(format!("/proc/{process}/smaps_rollup")).ok()?;
    let line = totals.lines().find_map(|line| line.strip_prefix(label))?;
    Some(line.trim_end_matches("kB").trim().parse::<f64>().ok()? / 1024.0)
}

fn processor_ticks(process: u32) -> Option<u64> {
    let stat = fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    // User and system time are the 12th and 13th fields after the name.
    stat.rsplit_once(") ")?.1.split(' ').skip(11).take(2).map(|field| field.parse::<u64>().ok()).sum()
}

/// A process and all its descendants.
fn family(root: u32) -> Vec<u32> {
    let parent = |process: u32| {
        let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("PPid:"))?.trim().parse::<u32>().ok()
    };
    let entries = fs::read_dir("/proc").expect("/proc is there").flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let descends =
        |&process: &u32| std::iter::successors(Some(process), |&at| parent(at)).any(|at| at == root);
    processes.filter(descends).collect()
}
