use crate::{HEX_64, check, outside};

pub const LINES: &str = r#"how do I reset the admin password
I forgot my password and the token expired
password incorrect
what is the password for jellyfin?
the password is wrong, and the password is stored in the keyring
my password isn't working, and the password I typed was rejected
the password's length is too short
Enter your password to continue
use the password to unlock the wallet
is the seed node reachable? seed: dnsseed.example.org
Waiting for wallet encryption password. Use `lncli unlock` to unlock an existing wallet
FATAL: password authentication failed for user "btcpay"
Access denied for user 'mempool' (using password: YES)
Incorrect password for user admin: access denied
unable to verify macaroon: signature mismatch after caveat verification
open /data/lnd/admin.macaroon: no such file or directory
failed to read password: EOF
error getting token: connection refused
SyntaxError: Unexpected token '<' in JSON
Generated RPC authentication cookie /data/bitcoin/.cookie
macaroonpath=/data/admin.macaroon PWD=/home/node max_tokens=4096 key=theme
PASSWORD=${DB_PASSWORD} auth=true token=null password= user=bob
skerry node add attic attic.local --password-stdin
podman run --user 1000:1000 docker.io/library/postgres:16.2-alpine
mysql -uroot -p nextcloud
mysql -p$DB_PASSWORD && mkdir -pv out
docker run --name mysql -p3306:3306 mariadb
find /var/lib/mysql -print
requirepass is not set
each row is identified by 'name'
Forgot password - Nextcloud
password - must be longer
{"name": "DB_HOST", "value": "db"} <password></password>
Upgrading nextcloud from 30.0.8.1 ...
upgrading from 29.0.16.1 to 31.0.9.1
Updated nextcloud from 29.0.16.1 to 31.0.9.1
Initializing nextcloud 31.0.9.1 ...
Can't start: downgrading to 30.0.8.1 is not supported
Basic authentication is enabled
restart bitcoin-knots, btcpay-server and uptime-kuma
/data/upload/8a3b548c-5f28-6ca2-e80f-8d2c6f4e8e53/IMG_6430.jpg
/data/upload/library/2026/DCIM/100CANON/IMG_6430.jpg
at Microsoft.AspNetCore.Server.Kestrel.Core.KestrelServerImpl.BindAsync(CancellationToken cancellationToken)
AbstractSingletonProxyFactoryBeanPostProcessor failed in std::net::add::face
UpdateTip: new best=00000000000000000002477e0114448da7296977d04445e014bed6bce2c5febe height=940118
the version of the data (31.0.8.1) is higher than the docker image version (31.0.5.1)
Loaded plugin: TMDb 10.10.7.0, v1.2.3.4, Chrome/120.0.6.1, 0.18.5-beta
listening on 0.0.0.0:8080, 127.0.0.1:5678, [::1]:80 and [::]:80
[10/Mar/2026:09:14:10 +0000] 2026-03-10T19:37:56Z 21:01:58 took 1:02:03.5
https://example.org:8443/users/@bob?page=2
👨‍👩‍👧 naïve 比特币 ❤️"#;

#[test]
fn prose_names_versions_and_errors_stay() {
    check(outside, LINES.lines().chain([LINES]).map(|line| (line, line)));
}

#[test]
fn public_hashes_stay() {
    let rows = [format!("lnd@sha256:{HEX_64}"), format!("commit={}", &HEX_64[..40])];
    check(outside, rows.iter().map(|row| (row, row)));
}

#[test]
fn a_log_that_repeats_listed_words_is_no_seed_phrase() {
    let log: String =
        (0..40).map(|n| format!("10:00:{n:02} [INF] job {n} {}\n", ["ready", "idle"][n % 2])).collect();
    let bare = "system ready\n".repeat(20);
    let twice = "unable to load the file you want from the remote, please check the client can access that server again\n".repeat(2);
    check(outside, [(&log, &log), (&bare, &bare), (&twice, &twice)]);
}
