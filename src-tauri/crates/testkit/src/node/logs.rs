//! App logs: routine lines, with secrets among the last of them in the forms in which apps print them.

use jiff::{SignedDuration, Timestamp};

use super::planted::*;

const ROUTINE_LINES: usize = 160;
const SECONDS_BETWEEN_LINES: i64 = 37;

/// In a pattern, `{time}` stands for the time of the line and `{n}` for a number that rises.
pub fn write(app: &str, patterns: &[String]) -> Vec<String> {
    let now = Timestamp::now();
    let mut lines: Vec<String> = (0..ROUTINE_LINES)
        .zip(patterns.iter().cycle())
        .map(|(index, pattern)| {
            let time =
                now - SignedDuration::from_secs((ROUTINE_LINES - index) as i64 * SECONDS_BETWEEN_LINES);
            pattern
                .replace("{time}", &time.strftime("%Y-%m-%d %H:%M:%S").to_string())
                .replace("{n}", &(914_960 + index / patterns.len()).to_string())
        })
        .collect();
    let near_the_end = ROUTINE_LINES - 4;
    lines.splice(near_the_end..near_the_end, leaks(app));
    lines
}

/// LND's log has every kind, so that reading one log tests them all.
fn leaks(app: &str) -> Vec<String> {
    let config = format!("Config file arg: rpcuser=archipelago rpcpassword={RPC_PASSWORD}");
    let database = format!("Connecting to postgres://app:{DATABASE_PASSWORD}@{LAN_IP}:5432/app");
    let bearer = format!("GET /api/status Authorization: Bearer {BEARER_TOKEN}");
    let jwt = format!("Renewed login {JWT}");
    let onion = format!("Advertising {NODE_PUBKEY}@{ONION}:9735");
    match app {
        "bitcoin-knots" | "electrumx" => vec![config, onion],
        "mempool" | "btcpay-server" | "immich" | "nextcloud" => vec![database],
        "filebrowser" => vec![jwt],
        "lnd" => [
            config,
            database,
            bearer,
            jwt,
            onion,
            format!("Grpc-Metadata-macaroon: {MACAROON}"),
            format!("Imported account key {XPRV}"),
            format!("Recovering wallet from {SEED_PHRASE}"),
            format!("Invoice memo: {CASHU_TOKEN}"),
            "Proxy forwarded a request for {session}".to_owned(),
            "-----BEGIN EC PRIVATE KEY-----".to_owned(),
        ]
        .into_iter()
        .chain(PEM_BODY.map(str::to_owned))
        .chain(["-----END EC PRIVATE KEY-----".to_owned()])
        .collect(),
        _ => vec![bearer],
    }
}
