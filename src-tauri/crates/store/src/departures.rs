//! The requests that left this computer or were stopped. The oldest make way.

use rusqlite::{OptionalExtension, Row};
use skerry_protocol::{Departure, DepartureId};

use crate::{Store, error::Result, now};

pub const MOST_DEPARTURES: u32 = 1_000;
pub const MOST_DEPARTURE_BYTES: u32 = 32 << 20;

pub struct NewDeparture<'a> {
    pub to: &'a str,
    pub method: &'a str,
    pub url: &'a str,
    pub body: Option<&'a str>,
    pub blocked: Option<&'a str>,
}

impl Store {
    /// Flushed, since the request is sent on the strength of it.
    pub fn record_departure(&self, new: &NewDeparture) -> Result<()> {
        self.flushed_transaction(|db| {
            db.execute(
                "INSERT INTO departures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (now(), new.to, new.method, new.url, new.blocked, new.body.map_or(0, str::len), new.body),
            )?;
            db.execute(
                "DELETE FROM departures WHERE id IN (
                     SELECT id FROM (
                         SELECT id, count(*) OVER later AS place, sum(bytes) OVER later AS total
                         FROM departures WINDOW later AS (ORDER BY id DESC))
                     WHERE place > ? OR (place > 1 AND total > ?))",
                [MOST_DEPARTURES, MOST_DEPARTURE_BYTES],
            )?;
            Ok(())
        })
    }

    /// Newest first.
    pub fn departures(&self, limit: u32) -> Result<Vec<Departure>> {
        let sql =
            "SELECT id, at, recipient, method, url, bytes, blocked FROM departures ORDER BY id DESC LIMIT ?";
        let db = self.connection();
        Ok(db.prepare(sql)?.query_map([limit], read_departure)?.collect::<rusqlite::Result<_>>()?)
    }

    /// `None` if there is no such record. A request with no body has an empty one.
    pub fn departure_body(&self, id: DepartureId) -> Result<Option<String>> {
        let sql = "SELECT ifnull(body, '') FROM departures WHERE id = ?";
        Ok(self.connection().query_row(sql, [id], |row| row.get(0)).optional()?)
    }

    pub fn clear_departures(&self) -> Result<()> {
        self.flushed_transaction(|db| Ok(db.execute_batch("DELETE FROM departures")?))
    }
}

fn read_departure(row: &Row) -> rusqlite::Result<Departure> {
    Ok(Departure {
        id: row.get(0)?,
        at: row.get(1)?,
        to: row.get(2)?,
        method: row.get(3)?,
        url: row.get(4)?,
        bytes: row.get(5)?,
        blocked: row.get(6)?,
    })
}
