//! What the passing of time removes. The clock may be wrong, so age alone only moves a chat to the bin,
//! which is undone if the clock comes back, and the bin is emptied only by a reading that has held for days.

use skerry_protocol::Millis;

use crate::{Home, Preference, Store, UNDO_PERIOD, error::Result};

const DAY: Millis = 24 * 3600 * 1000;
const CLOCK_PROBATION: Millis = 2 * DAY;

impl Store {
    /// Usually a few reads. True if the list of chats changed.
    pub fn tidy(&self, home: &Home, now: Millis) -> Result<bool> {
        let has_changed = self.bin_by_age(now)?;
        match self.preference(Preference::CLOCK_READING)? {
            Some(earlier) if (earlier..earlier + CLOCK_PROBATION).contains(&now) => {}
            earlier => {
                // A reading that the clock has gone back on is dropped unused.
                if let Some(held) = earlier.filter(|&earlier| earlier < now) {
                    self.empty_bin(home, held - UNDO_PERIOD)?;
                }
                self.jot_preference(Preference::CLOCK_READING, Some(now))?;
            }
        }
        self.sweep_if_owed(home)?;
        Ok(has_changed)
    }

    /// Works both ways, so a longer setting brings chats back. True if any moved.
    pub fn bin_by_age(&self, now: Millis) -> Result<bool> {
        const TOO_OLD: &str = "deleted_at IS NULL AND last_active < ?1 AND runner IS NULL";
        const NO_LONGER: &str = "aged_out AND last_active >= ?1";
        let oldest = self.oldest_kept(now)?;
        // Asked first, so that the usual start takes no write lock.
        let any =
            format!("SELECT 1 FROM chats WHERE {TOO_OLD} UNION ALL SELECT 1 FROM chats WHERE {NO_LONGER}");
        if !self.connection().prepare(&any)?.exists([oldest])? {
            return Ok(false);
        }
        self.transaction(|db| {
            db.execute(
                &format!("UPDATE chats SET deleted_at = ?2, aged_out = 1 WHERE {TOO_OLD}"),
                [oldest, now],
            )?;
            db.execute(
                &format!("UPDATE chats SET deleted_at = NULL, aged_out = 0 WHERE {NO_LONGER}"),
                [oldest],
            )?;
            Ok(true)
        })
    }

    /// The earliest `last_active` of a chat that stays out of the bin.
    pub fn oldest_kept(&self, now: Millis) -> Result<Millis> {
        let days = self.preference(Preference::KEEP_DAYS)?;
        Ok(days.map_or(Millis::MIN, |days| now - Millis::from(days) * DAY))
    }
}
