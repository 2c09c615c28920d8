//! A value other than the default for each preference that the rest of the filling leaves unset.

use serde_json::{Value, from_value, json};
use skerry_store::{Preference, Store};

macro_rules! samples {
    ($($key:ident = $value:tt,)*) => {
        pub fn fill(store: &Store) {
            $(store.set_preference(Preference::$key, from_value(json!($value)).unwrap()).unwrap();)*
        }

        pub fn read(store: &Store) -> Value {
            json!({
                $((stringify!($key)): store.preference(Preference::$key).unwrap(),)*
                "CHAIN": store.preference(Preference::CHAIN).unwrap(),
                "CURRENT_NODE": store.preference(Preference::CURRENT_NODE).unwrap(),
            })
        }
    };
}

samples! {
    THEME = "dark",
    SHORTCUT = "Ctrl+Alt+K",
    WATCH = { "notify": false, "disk_percent": 80 },
    QUEUE = [{ "place": 1, "preview": false, "item": {
        "media": { "from": "owned", "id": 1 }, "kind": "song", "title": "Swell", "artist": null, "album": null,
        "file_name": "swell.mp3",
    } }],
    PLAYBACK = {
        "current": 1, "position_secs": 2.5, "duration_secs": 9.0, "volume": 0.5, "shuffle": true, "repeat": "all",
        "replay_gain": true,
    },
    SNOOZED_UNTIL = 1_800_000_000_000_i64,
    PRESENT_AT = 1_800_000_000_000_i64,
    LIMITS = { "context_tokens": 16384, "rounds": 4 },
    ROUTSTR = {
        "relays": ["wss://relay.example"], "reviewers": [], "model": "owl-8b",
        "pinned": [{ "address": "https://owl.example", "typed": true }],
    },
    REFUSED_TOOLS = ["owl-8b"],
    PROXY = "socks5h://proxy.example:9050",
    HTTP_PORT = 4471,
    LOCAL_MODEL = { "idle_minutes": 3, "program": "/opt/llama-server", "catalog": null },
    FOLDERS = [{ "name": "Music", "path": "/srv/Music" }],
    DOCUMENT_FOLDERS = { "0123456789ab": ["Papers"] },
    TERMINAL_COMMANDS = [{ "name": "Top", "command": "top -d 5" }],
    SET_UP = true,
    KEEP_DAYS = 36_500,
    BACKUPS = { "schedule": { "folder": "/srv/Backups", "every": "week", "keep": 3 }, "made": [], "failure": null },
}
