//! This computer's figures. Each read refreshes only what it needs, on a blocking thread.

use std::{cmp::Reverse, thread};

use async_trait::async_trait;
use skerry_scrub::Scrubber;
use sysinfo::{
    Components, MINIMUM_CPU_UPDATE_INTERVAL, MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate,
};
use tokio::{task::spawn_blocking, time::timeout};

use super::{ThisComputer, disks};
use crate::{Disk, NodeError, Process, Stats, System, Usage, text};

/// How many processes are taken by processor use, and again by memory.
const BUSIEST: usize = 10;

#[async_trait]
impl System for ThisComputer {
    async fn stats(&self) -> Result<Stats, NodeError> {
        self.measure(stats).await
    }

    async fn disks(&self) -> Result<Vec<Disk>, NodeError> {
        self.measure(|scrubber| Some(disks::read(scrubber))).await
    }

    async fn processes(&self) -> Result<Vec<Process>, NodeError> {
        self.measure(processes).await
    }
}

impl ThisComputer {
    async fn measure<T: Send + 'static>(&self, read: fn(&Scrubber) -> Option<T>) -> Result<T, NodeError> {
        let scrubber = self.scrubber.clone();
        match timeout(self.patience.reply, spawn_blocking(move || read(&scrubber))).await {
            Ok(Ok(Some(figures))) => Ok(figures),
            _ => Err(NodeError::FiguresUnreadable),
        }
    }
}

fn stats(scrubber: &Scrubber) -> Option<Stats> {
    let system = sampled(sysinfo::System::refresh_cpu_usage)?;
    let sensors = Components::new_with_refreshed_list().ok();
    let temperatures =
        sensors.iter().flat_map(|sensors| sensors.iter()).filter_map(|sensor| sensor.temperature());
    Some(Stats {
        uptime_secs: sysinfo::System::uptime().ok(),
        cpu_percent: (!system.cpus().is_empty()).then(|| system.global_cpu_usage().into()),
        load: sysinfo::System::load_average().ok().map(|load| [load.one, load.five, load.fifteen]),
        memory: (system.total_memory() > 0)
            .then(|| Usage { used_bytes: system.used_memory(), total_bytes: system.total_memory() }),
        disk: disks::read(scrubber).first().map(|disk| disk.usage),
        temperature_celsius: temperatures.filter(|celsius| *celsius > 0.0).reduce(f32::max).map(f64::from),
    })
}

/// Busiest first. As in `top`, 100% is one core.
fn processes(scrubber: &Scrubber) -> Option<Vec<Process>> {
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
    let system = sampled(|system| {
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    })?;
    let total_bytes = Some(system.total_memory()).filter(|total| *total > 0)?;

    let mut all: Vec<_> = system.processes().values().collect();
    all.sort_by_key(|process| Reverse(process.memory()));
    let largest: Vec<_> = all.iter().take(BUSIEST).map(|process| process.pid()).collect();
    all.sort_by(|a, b| b.cpu_usage().total_cmp(&a.cpu_usage()));
    let busiest =
        all.iter().enumerate().filter(|(rank, process)| *rank < BUSIEST || largest.contains(&process.pid()));
    let records = busiest.filter_map(|(_, process)| {
        Some(Process {
            name: text::line(scrubber, &process.name().to_string_lossy(), text::NAME)?,
            cpu_percent: process.cpu_usage().into(),
            memory_percent: Usage { used_bytes: process.memory(), total_bytes }.percent(),
        })
    });
    Some(records.collect())
}

/// Processor use is the difference between two samples.
fn sampled(refresh: impl Fn(&mut sysinfo::System)) -> Option<sysinfo::System> {
    let mut system = sysinfo::System::new().ok()?;
    refresh(&mut system);
    thread::sleep(MINIMUM_CPU_UPDATE_INTERVAL);
    refresh(&mut system);
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system)
}
