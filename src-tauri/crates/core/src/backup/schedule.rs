//! Backups that the desktop app makes by itself. What is due follows from the wall clock, so one
//! that was missed while the computer slept or was off is made soon after.

use std::{io, path::Path, time::Duration};

use skerry_assistant::{Effect, counted, quoted};
use skerry_protocol::{
    BackupFailure, BackupFile, BackupPeriod, BackupSchedule, Backups, ErrorCode, Fact, Millis, Problem,
    Reply, Stake, Update, Wording,
};
use skerry_store::{BackupRecord, Preference, now};

use super::{
    export::{Unreadable, WHAT_IT_HOLDS},
    on_disk,
};
use crate::{Core, Door, sleep::MINUTE};

const HOUR: Millis = 60 * MINUTE;
/// Also the wait after a start, in which drives are mounted and the window has the machine.
const BETWEEN_LOOKS: Duration = Duration::from_secs(60);

impl Door {
    /// The first backup is made at once, so a folder that cannot take one is refused.
    pub(crate) async fn change_schedule(&self, schedule: Option<BackupSchedule>) -> Reply<Backups> {
        let core = &self.core;
        let before = core.assistant.store.preference(Preference::BACKUPS)?;
        let mut first = None;
        if let Some(schedule) = &schedule {
            if !BackupSchedule::KEEP.contains(&schedule.keep) {
                let (least, most) = BackupSchedule::KEEP.into_inner();
                return Err(Problem::new(
                    ErrorCode::Invalid,
                    format!("Keep from {least} to {most} backups."),
                ));
            }
            self.confirm_unless_trusted(self.schedule_question(schedule)).await?;
            if before.schedule.is_none_or(|before| before.folder != schedule.folder) {
                first = Some(core.write_into(&schedule.folder).await?);
            }
        }
        core.edit_record(|record| {
            record.schedule = schedule;
            record.failure = record.failure.take().filter(|_| record.schedule.is_some());
        })?;
        first.map(|file| core.keep(file)).transpose()?;
        core.prune().await?;
        core.backups()
    }

    fn schedule_question(&self, BackupSchedule { folder, every, keep }: &BackupSchedule) -> Wording {
        let title = match every {
            BackupPeriod::Day => "Export a backup every day?",
            BackupPeriod::Week => "Export a backup every week?",
        };
        let kept =
            format!("Skerry keeps {} there, and deletes its older ones.", counted((*keep).into(), "backup"));
        Wording {
            values: vec![Fact::new("Folder", quoted(folder))],
            consequences: vec![WHAT_IT_HOLDS.to_owned(), kept],
            ..self.question(Stake::Access, title.to_owned(), "Schedule")
        }
    }
}

impl Core {
    /// For the desktop to spawn once. It never returns, and with no schedule has no timer.
    pub async fn keep_backed_up(self) {
        // A database that takes no writes keeps neither the file nor the failure, so the backup stays due.
        let mut unrecorded_at: Option<Millis> = None;
        loop {
            let mut updates = self.updates();
            if self.backups().is_ok_and(|backups| backups.schedule.is_none()) {
                while updates.recv().await.is_ok_and(|update| update != Update::Overview) {}
                continue;
            }
            drop(updates);
            tokio::time::sleep(BETWEEN_LOOKS).await;
            if let Ok(Backups { next_at: Some(due), failure, .. }) = self.backups()
                && due <= now()
                && unrecorded_at.is_none_or(|at| !(at..at + 24 * HOUR).contains(&now()))
                && let Err(problem) = self.scheduled_backup().await
            {
                tracing::error!(%problem, "a scheduled backup failed");
                if problem.code == ErrorCode::Busy {
                    continue;
                }
                if !self.backups().is_ok_and(|after| after.failure != failure) {
                    unrecorded_at = Some(now());
                }
                // Once, and not at each retry.
                if failure.is_none() {
                    self.assistant.screen.effect(Effect::BackupFailed(problem));
                }
            }
        }
    }

    pub(crate) fn backups(&self) -> Reply<Backups> {
        let record = self.assistant.store.preference(Preference::BACKUPS)?;
        let next_at = next_at(&record, now());
        let BackupRecord { schedule, made, failure } = record;
        Ok(Backups { schedule, made, failure, next_at })
    }

    pub(crate) async fn scheduled_backup(&self) -> Reply<BackupFile> {
        let schedule = self.backups()?.schedule.ok_or_else(|| {
            Problem::new(
                ErrorCode::Invalid,
                "There is no schedule. Set one with `skerry backup schedule FOLDER`.",
            )
        })?;
        let lock = self.home().lock_file("backup.lock")?;
        lock.try_lock().map_err(|_| Problem::new(ErrorCode::Busy, "A backup is being made. Wait for it."))?;
        let made = async {
            let file = self.write_into(&schedule.folder).await?;
            self.keep(file.clone())?;
            self.prune().await.map(|()| file)
        };
        let made = made.await;
        if let Err(problem) = &made {
            self.edit_record(|record| {
                record.failure = Some(BackupFailure { at: now(), problem: problem.clone() })
            })?;
        }
        made
    }

    /// The folder is never made: where a drive is unplugged, that would fill this one instead.
    async fn write_into(&self, folder: &str) -> Reply<BackupFile> {
        let (core, folder) = (self.clone(), Path::new(folder).to_owned());
        let path = on_disk(move |_| {
            if !folder.is_dir() {
                let message =
                    format!("There is no folder {}. Connect its drive, or choose another.", folder.display());
                return Err(Problem::new(ErrorCode::NotFound, message));
            }
            core.unused_path(&folder)
        });
        self.write_backup(path.await?, Unreadable::Fails).await
    }

    /// Files in an earlier folder are forgotten, and so stay.
    fn keep(&self, file: BackupFile) -> Reply<()> {
        self.edit_record(|record| {
            let folder = Path::new(&file.path).parent();
            record.made.retain(|old| old.path != file.path && Path::new(&old.path).parent() == folder);
            record.made.insert(0, file);
            record.failure = None;
        })
    }

    async fn prune(&self) -> Reply<()> {
        let Backups { schedule: Some(schedule), made, .. } = self.backups()? else { return Ok(()) };
        for BackupFile { path, .. } in made.into_iter().skip(schedule.keep as usize) {
            let core = self.clone();
            on_disk(move |_| match std::fs::remove_file(&path) {
                Err(error) if error.kind() != io::ErrorKind::NotFound => {
                    let message =
                        format!("The old backup {path} could not be deleted ({error}). Delete it yourself.");
                    Err(Problem::new(ErrorCode::Storage, message))
                }
                _ => core.edit_record(|record| record.made.retain(|file| file.path != path)),
            })
            .await?;
        }
        Ok(())
    }

    fn edit_record(&self, edit: impl FnOnce(&mut BackupRecord)) -> Reply<()> {
        self.assistant.store.edit_preference(Preference::BACKUPS, edit)?;
        self.update(Update::Overview);
        Ok(())
    }
}

fn next_at(record: &BackupRecord, now: Millis) -> Option<Millis> {
    let period = match record.schedule.as_ref()?.every {
        BackupPeriod::Day => 24 * HOUR,
        BackupPeriod::Week => 7 * 24 * HOUR,
    };
    let last = match &record.failure {
        Some(failure) => Some((failure.at, HOUR)),
        None => record.made.first().map(|file| (file.made_at, period)),
    };
    // A time that is still to come was read from a clock that has since been set back.
    Some(last.filter(|&(at, _)| at <= now).map_or(now, |(at, wait)| at + wait))
}
