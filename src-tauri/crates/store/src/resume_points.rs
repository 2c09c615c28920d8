//! Where podcasts and films were left.

use rusqlite::{OptionalExtension, params};
use skerry_protocol::{MediaRef, ResumePoint};

use crate::{Store, database::to_json, error::Result};

const MOST_RESUME_POINTS: u32 = 5000;

impl Store {
    pub fn resume_point(&self, media: &MediaRef) -> Result<Option<ResumePoint>> {
        let connection = self.connection();
        let mut query = connection
            .prepare_cached("SELECT position_secs, duration_secs FROM resume_points WHERE media = ?")?;
        let point = query.query_row([to_json(media)?], |row| {
            Ok(ResumePoint { position_secs: row.get(0)?, duration_secs: row.get(1)? })
        });
        Ok(point.optional()?)
    }

    /// At the cap, the one that was touched longest ago goes.
    pub fn set_resume_point(&self, media: &MediaRef, point: Option<ResumePoint>) -> Result<()> {
        let media = to_json(media)?;
        self.transaction(|db| {
            db.execute("DELETE FROM resume_points WHERE media = ?", [&media])?;
            if let Some(ResumePoint { position_secs, duration_secs }) = point {
                db.execute(
                    "INSERT INTO resume_points VALUES (?, ?, ?)",
                    params![media, position_secs, duration_secs],
                )?;
                db.execute(
                    "DELETE FROM resume_points
                     WHERE rowid <= (SELECT rowid FROM resume_points ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
                    [MOST_RESUME_POINTS],
                )?;
            }
            Ok(())
        })
    }
}
