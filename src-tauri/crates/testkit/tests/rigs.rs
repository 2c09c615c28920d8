//! The rigs run the real programs, and leave nothing behind.

use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::Command;

use skerry_testkit::{Keyring, Podman};

#[test]
fn podman_runs_a_container_and_takes_it_along_when_dropped() {
    let podman = Podman::start();
    podman.run("web");
    let first_start = podman.started_at("web");
    podman.podman(&["restart", "web"]);

    assert!(podman.is_running("web"));
    assert_ne!(podman.started_at("web"), first_start);
    assert!(podman.podman(&["logs", "web"]).starts_with("web is ready"));
    let socket = podman.docker_host().replace("unix://", "");
    UnixStream::connect(&socket).unwrap();

    let process = format!("/proc/{}/cwd", podman.podman(&["inspect", "--format", "{{.State.Pid}}", "web"]));
    drop(podman);
    assert!(!Path::new(&process).exists());
    assert!(!Path::new(&socket).parent().unwrap().exists());
}

#[test]
fn a_session_has_an_empty_keyring_or_cannot_even_start_one() {
    let keyring_answers = |session: &Keyring| {
        let mut ping = Command::new("dbus-send");
        ping.args(["--session", "--print-reply", "--dest=org.freedesktop.secrets"]);
        ping.args(["/", "org.freedesktop.DBus.Peer.Ping"]).envs(session.env());
        ping.output().unwrap().status.success()
    };
    let keyring = Keyring::unlocked();

    assert_eq!((keyring_answers(&keyring), keyring.entries()), (true, 0));
    assert!(!keyring_answers(&Keyring::missing()));
}
