//! The requests that left this computer or were stopped. The oldest make way.

use rusqlite::{OptionalExtension, Row};
use skerry_protocol::{ChatId, Departure, DepartureId};
use url::Url;

use crate::{Store, error::Result, now};

pub const MOST_DEPARTURES: u32 = 1_000;
pub const MOST_DEPARTURE_BYTES: u32 = 32 << 20;
const NOT_KEPT: &str = "Not kept, because it was sent from a temporary chat.";

pub struct NewDeparture<'a> {
    pub to: &'a str,
    pub method: &'a str,
    pub url: &'a str,
    pub body: Option<&'a str>,
    pub blocked: Option<&'a str>,
    /// The chat whose turn sends it.
    pub chat: Option<&'a ChatId>,
}

impl Store {
    /// Flushed, since the request is sent on the strength of it. For a temporary chat only the server and
    /// the size are kept: an address may hold a search's words.
    pub fn record_departure(&self, new: &NewDeparture) -> Result<()> {
        let (url, body) = match new.chat.is_some_and(ChatId::is_temporary) {
            true => (server_of(new.url), new.body.map(|_| NOT_KEPT)),
            false => (new.url.to_owned(), new.body),
        };
        let (bytes, chat) = (new.body.map_or(0, str::len), new.chat.map(|chat| &chat.0));
        self.flushed_transaction(|db| {
            db.execute(
                "INSERT INTO departures (at, recipient, method, url, blocked, bytes, chat, body)
                 VALUES (?, ?, ?, ?, ?, ?, (SELECT id FROM chats WHERE id = ?), ?)",
                (now(), new.to, new.method, url, new.blocked, bytes, chat, body),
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
}

fn server_of(url: &str) -> String {
    Url::parse(url).map(|url| url.origin().ascii_serialization()).unwrap_or_default()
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
