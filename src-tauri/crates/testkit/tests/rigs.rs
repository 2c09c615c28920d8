//! The rigs run the real programs, and leave nothing behind.

use std::io::Write;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::process::{Command, Stdio};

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
fn only_the_session_with_a_keyring_can_keep_a_secret() {
    let stores = |session: &Keyring| {
        let mut store = Command::new("secret-tool");
        store.args(["store", "--label", "Test", "service", "test"]).envs(session.env());
        let mut child =
            store.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().expect("secret-tool is installed");
        child.stdin.take().unwrap().write_all(b"hidden").unwrap();
        child.wait().unwrap().success()
    };
    let keyring = Keyring::unlocked();

    assert_eq!((keyring.entries(), stores(&keyring), keyring.entries()), (0, true, 1));
    assert!(!stores(&Keyring::missing()));
}
