//! The keeper's descendants.

use std::{io, iter::successors, process::Command, time::Duration};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};
use tokio::signal::unix::{self, SignalKind};

pub struct Family {
    /// The program's own, as a shell reports it.
    pub exit_code: Option<u8>,
    program: Pid,
    is_gone: bool,
    deaths: unix::Signal,
}

impl Family {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        let deaths = unix::signal(SignalKind::child())?;
        Ok(Self { exit_code: None, program: Pid::from_child(&command.spawn()?), is_gone: false, deaths })
    }

    pub async fn reap_until(&mut self, done: impl Fn(&Self) -> bool) {
        while !done(self.reap()) {
            self.deaths.recv().await;
        }
    }

    /// Signals whoever is left, and waits this long at most for them to end.
    pub async fn end_with(&mut self, signals: &[Signal], patience: Duration) {
        if self.reap().is_gone {
            return;
        }
        for process in descendants() {
            // It may have ended since it was listed.
            signals.iter().for_each(|&signal| _ = kill_process(process, signal));
        }
        let _ = tokio::time::timeout(patience, self.reap_until(|family| family.is_gone)).await;
    }

    fn reap(&mut self) -> &Self {
        self.is_gone = loop {
            match wait(WaitOptions::NOHANG) {
                Ok(Some((process, status))) if process == self.program => {
                    let by_signal = status.terminating_signal().map(|signal| 128 + signal);
                    self.exit_code = status.exit_status().or(by_signal).map(|code| code as u8);
                }
                Ok(Some(_)) => {}
                Ok(None) => break false,
                Err(_) => break true,
            }
        };
        self
    }
}

fn descendants() -> Vec<Pid> {
    let Ok(mut system) = System::new() else { return Vec::new() };
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        true,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    let (all, keeper) = (system.processes(), std::process::id());
    let parent = |process: &sysinfo::Pid| all.get(process)?.parent();
    // The list is not read in one instant, so an id used twice could make a loop.
    let descends = |process: &&_| {
        successors(parent(process), parent).take(all.len()).any(|above| above.as_u32() == keeper)
    };
    all.keys().filter(descends).filter_map(|process| Pid::from_raw(process.as_u32().cast_signed())).collect()
}
