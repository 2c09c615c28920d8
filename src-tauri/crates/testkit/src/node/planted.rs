//! Invented secrets and identifying values that the node hands out, and that must never travel further.

use super::{SimNode, files, services, settings};

pub const PASSWORD: &str = "tern-Quay-58-bramble";
pub const SERVER_ID: &str = "5be0c7d41f9a3e62";
pub const HOSTNAME: &str = "attic-k7q2x";
pub const NODE_PUBKEY: &str = "02f4a8c1d97e3b6504c2e81fa7d9035b6c48e1f20a97d3c5b8e6041f7a2c9d5e13";
pub const ONION: &str = "k5r2xw7ndq3vhy6tmb4jzc2fpl7sgu3eaoi6wnx4dq5rkt2ybvh7mcad.onion";
pub const APP_ONION: &str = "t3wq6zj2hv5nxb7ykd4mfc2rgp6slu3eaio7wnz5dq4rkx2ybth6vcid.onion";
pub const PEER_ONION: &str = "p7dn4xq2wz6vhy3tkb5jmc7frl2sgu4eaoi3wnx6dq2rkt5ybvh4zcqd.onion";
pub const PIER_ONION: &str = "n4cy7tq2xw5vhd3mkb6jzr2fpl7sgu4eaoi3wnx5dq6rkt2ybvh7zmid.onion";
pub const STRANGER_ONION: &str = "s6hv3xq7wz2ndy4tkb5jmc6frl3pgu2eaoi7wnx4dq5rkt3ybvh2zcad.onion";
pub const LAN_IP: &str = "192.168.77.23";
pub const WIFI_SSID: &str = "Driftwood-5G-7731";
pub const LATITUDE: f64 = 59.417263;
pub const LONGITUDE: f64 = 10.483917;
pub const HOST_KEY_EVIDENCE: &str = "SHA256:q8Zr1vXk3TnB7yLw0cHs5dJm9pGa2eUf6oRi4xNtKbE";
pub const UPDATE_MIRROR: &str = "mirror-9f31.updates.example";
pub const RPC_PASSWORD: &str = "Zx8vQ2mLr7TkP4wYb9Nd";
pub const DATABASE_PASSWORD: &str = "Hq3nV7sKd2WpX9fA";
pub const BEARER_TOKEN: &str = "b7Kq2Xw9Lm4Tz8Rv1Nc6Hs3Jd5Pf0GyA";
pub const JWT: &str = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJ1c2VyIjp7ImlkIjoxLCJhZG1pbiI6dHJ1ZX19.\
    mV3kR8xQ1tZ6wN0pL5yB7cH2jD9sF4gA_eU-oIrKvXw";
pub const MACAROON: &str = "0201036c6e6402f801030a10b7e4c19a5d3f8062e1a94c7b05d8f3261201301a160a0761646472657373\
    120472656164120577726974650000062091c4e7a05b3d8f26e1a7c94b0d5f3826a1e7c49b05d3f8a2";
/// A published BIP 32 test vector, which guards no funds.
pub const XPRV: &str = "xprv9s21ZrQH143K3QTDL4LXw2F7HEK3wJUD2nW2nRk4stbPy6cq3jPPqjiChkVvvNKmPGJxWUtg6LnF5kej\
    MRNNU3TGtRBeJgk33yuGBxrMPHi";
/// A published BIP 39 test vector, so its checksum is valid.
pub const SEED_PHRASE: &str = "ozone drill grab fiber curtain grace pudding thank cruise elder eight picnic";
pub const CASHU_TOKEN: &str = "cashuAeyJ0b2tlbiI6W3sibWludCI6Imh0dHBzOi8vbWludC5leGFtcGxlIiwicHJvb2ZzIjpbeyJh\
    bW91bnQiOjIsInNlY3JldCI6IjQwNzkxNWJjIn1dfV19";
/// The lines between the markers of a PEM private key.
pub const PEM_BODY: [&str; 3] = [
    "MHcCAQEEIKq7Zr2vXk9TnB4yLw1cHs6dJm8pGa3eUf5oRi0xNtKboAoGCCqGSM49",
    "AwEHoUQDQgAEw3Lp8Yc1Vd6Hn2Rk7Tz0Qx5Mb9Gs4Jf3Ua8Ei1Oy6Pw2Kl7Nt0Xv",
    "5Cr9Dh4Bm3Sg8Zj1Fq6Wa2Ie7Uo0Yk5LtA==",
];

const TEXTS: [&str; 21] = [
    PASSWORD,
    SERVER_ID,
    HOSTNAME,
    NODE_PUBKEY,
    ONION,
    APP_ONION,
    PEER_ONION,
    PIER_ONION,
    STRANGER_ONION,
    LAN_IP,
    WIFI_SSID,
    HOST_KEY_EVIDENCE,
    UPDATE_MIRROR,
    RPC_PASSWORD,
    DATABASE_PASSWORD,
    BEARER_TOKEN,
    JWT,
    MACAROON,
    XPRV,
    SEED_PHRASE,
    CASHU_TOKEN,
];

impl SimNode {
    /// Every value above, and every device token and cookie issued so far, live or dead.
    pub fn planted_secrets(&self) -> Vec<String> {
        let texts = TEXTS.into_iter().chain(PEM_BODY).map(str::to_owned);
        let position = [LATITUDE, LONGITUDE].map(|degrees| degrees.to_string());
        let areas =
            [files::PLANTED, services::PLANTED, settings::PLANTED].concat().into_iter().map(str::to_owned);
        texts
            .chain(areas)
            .chain(position)
            .chain(self.state.read(|state| state.account.issued.clone()))
            .collect()
    }

    /// The planted secrets that occur in a text or a file's bytes.
    pub fn secrets_in(&self, content: impl AsRef<[u8]>) -> Vec<String> {
        let text = String::from_utf8_lossy(content.as_ref());
        self.planted_secrets().into_iter().filter(|secret| text.contains(secret)).collect()
    }
}
