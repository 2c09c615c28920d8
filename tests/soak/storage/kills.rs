//! Kills the real programs at random moments. `SOAK_SEED` repeats a run's choices, and `SOAK_KILLS` sets
//! its length.

use std::{
    collections::BTreeMap,
    os::unix::process::ExitStatusExt,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use tokio::{
    io::{AsyncBufReadExt, BufReader},
    process::Child,
    time::{sleep, timeout},
};

use super::household::{Household, QUESTION};
use crate::harness::Rig;

const SIGKILL: i32 = 9;
const LONGEST_JOB: Duration = Duration::from_secs(90);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Chat,
    PaidChat,
    /// Turns a paid invoice into ecash.
    Collect,
    ScanMusic,
    ScanDocuments,
    /// It chats, pays and scans at once, for clients on the command line.
    Desktop,
}

use Job::*;

const ROUND: [Job; 10] =
    [Chat, PaidChat, ScanMusic, Collect, Desktop, Chat, PaidChat, ScanDocuments, Chat, PaidChat];

#[tokio::test]
async fn the_data_opens_whole_after_each_of_two_hundred_kills() {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let seed = setting("SOAK_SEED").unwrap_or_else(|| fastrand::u64(..));
    let (mut random, kills) = (fastrand::Rng::with_seed(seed), setting("SOAK_KILLS").unwrap_or(200));
    let mut household = Household::settle_in(Rig::fresh().await, 30);
    let mut lengths = BTreeMap::new();

    for (kill, job) in (1..=kills).zip(ROUND.into_iter().cycle()) {
        let scans = matches!(job, ScanMusic | ScanDocuments | Desktop);
        if scans {
            household.add_album();
        }
        // A job's first run only measures it, and a run that outpaces its kill does not count.
        loop {
            let moment =
                lengths.get(&job).map_or(LONGEST_JOB, |length: &Duration| length.mul_f64(random.f64()));
            println!("seed {seed}, kill {kill}: {job:?} after {moment:?}");
            let Some(length) = run(&mut household, job, moment).await else { break };
            lengths.insert(job, length);
        }
        household.audit().await;
        if scans {
            household.audit_indexes();
        }
    }

    let sql = "SELECT count(*) FROM chats WHERE turn_status = 'interrupted'";
    let cut_short: u64 = household.database("skerry.db").query_row(sql, [], |row| row.get(0)).unwrap();
    let ledger = household.json(&["wallet", "ledger", "--limit", "1000"]);
    let deposits = ledger.as_array().unwrap().iter().filter(|entry| entry["kind"] == "deposit").count();
    println!("{kills} kills cut {cut_short} turns short, among {deposits} deposits");
    assert!(cut_short >= kills / 10 && deposits as u64 >= kills / 10, "the kills missed the work");
    assert!(run(&mut household, PaidChat, LONGEST_JOB).await.is_some());
    household.audit().await;
}

/// How long the job took, unless it was killed.
async fn run(household: &mut Household, job: Job, moment: Duration) -> Option<Duration> {
    if matches!(job, Collect | Desktop) {
        household.json(&["wallet", "fund", "21", "--no-wait"]);
    }
    if job == Desktop {
        return run_desktop(household, moment).await;
    }
    let (mut child, started) = (spawn(command(household, job)), Instant::now());
    if timeout(moment, child.wait()).await.is_err() {
        child.start_kill().unwrap();
    }
    let ended = child.wait_with_output().await.unwrap();
    household.note_replies(&ended.stdout);
    let was_killed = ended.status.signal() == Some(SIGKILL);
    assert!(was_killed || ended.status.success(), "{ended:?}");
    (!was_killed).then(|| started.elapsed())
}

async fn run_desktop(household: &mut Household, moment: Duration) -> Option<Duration> {
    let mut launch = household.rig.desk.built("skerry-desktop");
    launch.arg("--print-ready").stderr(Stdio::null());
    let mut desktop = spawn(launch);
    let mut lines = BufReader::new(desktop.stdout.take().unwrap()).lines();
    assert_eq!(timeout(LONGEST_JOB, lines.next_line()).await.unwrap().unwrap().as_deref(), Some("ready"));

    let started = Instant::now();
    let mut clients =
        [PaidChat, PaidChat, Collect, ScanMusic, ScanDocuments].map(|job| spawn(command(household, job)));
    let all_done = async {
        for client in &mut clients {
            client.wait().await.unwrap();
        }
    };
    let length = tokio::select! {
        () = all_done => Some(started.elapsed()),
        () = sleep(moment) => None,
    };
    desktop.kill().await.unwrap();
    for client in clients {
        let ended =
            timeout(LONGEST_JOB, client.wait_with_output()).await.expect("a client ends with the desktop");
        let ended = ended.unwrap();
        assert!(length.is_none() || ended.status.success(), "{ended:?}");
        household.note_replies(&ended.stdout);
    }
    length
}

fn command(household: &Household, job: Job) -> Command {
    household.command(match job {
        Chat => &["ask", QUESTION, "--model", "ollama"],
        PaidChat => &["ask", QUESTION],
        Collect => &["wallet", "settle"],
        ScanMusic => &["music", "reindex"],
        ScanDocuments => &["documents", "reindex"],
        Desktop => unreachable!("it is no command"),
    })
}

fn spawn(mut command: Command) -> Child {
    command.stdout(Stdio::piped());
    tokio::process::Command::from(command).kill_on_drop(true).spawn().unwrap()
}
