//! This computer's figures, against the system's own tools.

use std::{fs, process::Command, sync::mpsc, thread};

use skerry_nodes::{System, ThisComputer};
use skerry_scrub::Scrubber;
use skerry_testkit::RefusingAddress;

fn computer(no_engine: &RefusingAddress) -> ThisComputer {
    ThisComputer::new(Some(no_engine.docker_host()), Scrubber::default())
}

/// Keeps a core busy until the result is dropped.
fn keep_busy() -> mpsc::Sender<()> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || while receiver.try_recv() == Err(mpsc::TryRecvError::Empty) {});
    sender
}

#[tokio::test]
async fn the_main_disk_agrees_with_df() {
    let disk = computer(&RefusingAddress::reserve()).disks().await.unwrap().remove(0);
    let df = Command::new("df").args(["-B1", "--output=size,used,avail,pcent", "/"]).output().unwrap();
    let words = String::from_utf8(df.stdout).unwrap();
    let figures: Vec<f64> = words.split([' ', '\n', '%']).filter_map(|word| word.parse().ok()).collect();
    let [size, used, available, percent] = figures[..] else { panic!("df said {words}") };

    // Other programs write to the disk between the two readings.
    let near = |ours: u64, theirs: f64| (ours as f64 - theirs).abs() < size / 100.0;
    assert_eq!(disk.label, "/");
    assert!(near(disk.usage.total_bytes, size) && near(disk.usage.used_bytes, used), "{disk:?} {words}");
    assert!(
        near(disk.free_bytes, available) && (disk.used_percent - percent).abs() < 2.0,
        "{disk:?} {words}"
    );
}

#[tokio::test]
async fn stats_agree_with_the_kernel() {
    let _busy = keep_busy();
    let stats = computer(&RefusingAddress::reserve()).stats().await.unwrap();
    let meminfo = fs::read_to_string("/proc/meminfo").unwrap();
    let total_kib: u64 = meminfo.split_whitespace().nth(1).unwrap().parse().unwrap();

    let memory = stats.memory.unwrap();
    assert_eq!(memory.total_bytes, total_kib * 1024);
    assert!((1..memory.total_bytes).contains(&memory.used_bytes));
    assert!((f64::MIN_POSITIVE..=100.0).contains(&stats.cpu_percent.unwrap()));
    assert!(stats.uptime_secs.is_some() && stats.load.is_some() && stats.disk.is_some());
}

#[tokio::test]
async fn processes_come_busiest_first() {
    let _busy = keep_busy();
    let processes = computer(&RefusingAddress::reserve()).processes().await.unwrap();
    assert!((1..=20).contains(&processes.len()));
    assert!(processes[0].cpu_percent > 0.0);
    assert!(processes.is_sorted_by(|a, b| a.cpu_percent >= b.cpu_percent));
    assert!(processes.iter().any(|process| process.memory_percent > 0.0));
}
