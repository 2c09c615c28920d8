use serde_json::{Value, json};
use skerry_nodes::{
    AppAction::{Restart, Start, Stop},
    AppControl, Apps, Health, Node, NodeError, Patience, Signal, ThisComputer,
};
use skerry_protocol::{AppState, Link};
use skerry_scrub::Scrubber;
use skerry_testkit::{Podman, RefusingAddress, planted};
use tempfile::TempDir;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::UnixListener,
};

use crate::rig::{AMPLE, BRIEF, Follower, apply, assert_says, assert_starts, describe, find, quick};

fn computer(docker_host: String) -> ThisComputer {
    ThisComputer::new(Some(docker_host), Scrubber::default())
        .with_patience(Patience { reply: AMPLE, ..quick() })
}

/// Runs a container with options that the rig has no shorthand for.
fn run_with(podman: &Podman, options: &[&str]) {
    let usual = "run --detach --network none --log-driver k8s-file --stop-timeout 0 \
                 --ulimit nofile=1024:1024 --ulimit nproc=1024:1024";
    let command = ["localhost/skerry-busybox", "/bin/busybox", "sleep", "600"];
    podman.podman(&[&usual.split_whitespace().collect::<Vec<_>>(), options, &command].concat());
}

/// An engine that gives every request the same answer, or none.
fn scripted_engine(answer: Option<Value>) -> (TempDir, ThisComputer) {
    let folder = tempfile::tempdir().unwrap();
    let socket = folder.path().join("api.sock");
    let listener = UnixListener::bind(&socket).unwrap();
    tokio::spawn(async move {
        let Some(body) = answer.map(|answer| answer.to_string()) else { return std::future::pending().await };
        while let Ok((mut stream, _)) = listener.accept().await {
            stream.read_buf(&mut Vec::with_capacity(1024)).await.unwrap();
            let reply = format!("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{body}", body.len());
            stream.write_all(reply.as_bytes()).await.unwrap();
        }
    });
    (folder, computer(format!("unix://{}", socket.display())))
}

#[tokio::test]
async fn containers_are_apps_and_show_no_secret() {
    let podman = Podman::start();
    let secret = planted::RPC_PASSWORD;
    run_with(
        &podman,
        &["--name", "Web_1", "--env", &format!("A={secret}"), "--label", &format!("b={secret}")],
    );
    podman.run_script("broken", &format!("echo one; echo two; echo rpcpassword={secret}; exit 3"));
    podman.podman(&["wait", "broken"]);
    podman.podman(&["create", "--name", "unused", "localhost/skerry-busybox", "/bin/busybox"]);
    let computer = computer(podman.docker_host());

    assert_starts(&computer.engine().await.unwrap(), "Podman ");
    let apps = computer.list_fresh().await.unwrap().apps;
    let seen: Vec<_> = apps.iter().map(|app| (app.id.as_str(), app.state, app.exit_code)).collect();
    assert_eq!(
        seen,
        [
            ("broken", AppState::Exited, Some(3)),
            ("unused", AppState::Stopped, None),
            ("Web_1", AppState::Running, None)
        ]
    );
    assert_eq!(computer.logs(&apps[0], 2).await.unwrap(), ["two", "rpcpassword=[redacted]"]);
    assert_eq!(computer.logs(&apps[1], 2).await.unwrap(), [""; 0]);
    assert_eq!(computer.details(&apps[1]).await.unwrap().started_at, None);
    let details = computer.details(&apps[2]).await.unwrap();
    assert!(details.started_at.is_some() && !format!("{apps:?} {details:?}").contains(secret));
}

#[tokio::test]
async fn a_container_is_really_restarted_stopped_and_started() {
    let podman = Podman::start();
    podman.run("web");
    let computer = computer(podman.docker_host());
    let first_run = podman.started_at("web");

    assert_eq!(apply(&computer, Restart, "web", |_| {}).await, "done");
    assert_ne!(podman.started_at("web"), first_run);
    for (action, running) in [(Stop, false), (Start, true)] {
        assert_eq!(apply(&computer, action, "web", |_| {}).await, "done");
        assert_eq!(podman.is_running("web"), running);
    }
}

#[tokio::test]
async fn a_container_that_crashes_or_cannot_start_has_failed() {
    let podman = Podman::start();
    podman.run_script("crasher", "exit 7");
    podman.podman(&["wait", "crasher"]);
    podman.podman(&[
        "create",
        "--network",
        "none",
        "--name",
        "hollow",
        "localhost/skerry-busybox",
        "/nothing",
    ]);
    let computer = computer(podman.docker_host()).with_patience(Patience::default());

    let crashed = apply(&computer, Start, "crasher", |_| {}).await;
    assert_starts(&crashed, "failed: crasher");
    assert_says(crashed, "(exit code 7)");
    assert_starts(
        &apply(&computer, Start, "hollow", |_| {}).await,
        "failed: Podman or Docker could not do that",
    );
}

#[tokio::test]
async fn a_stop_that_would_delete_the_container_says_so_first() {
    let podman = Podman::start();
    run_with(&podman, &["--name", "fleeting", "--rm"]);
    run_with(&podman, &["--name", "lasting"]);
    let computer = computer(podman.docker_host());
    let apps = computer.list_fresh().await.unwrap().apps;

    assert_says(computer.consequences(Stop, &apps[0], &apps).concat(), "deletes the container");
    assert_eq!(computer.consequences(Stop, &apps[1], &apps), [""; 0]);
    assert_eq!(apply(&computer, Stop, "fleeting", |_| {}).await, "done");
}

#[tokio::test]
async fn a_name_that_is_gone_is_not_taken_for_the_start_of_another_containers_id() {
    let podman = Podman::start();
    podman.run("web");
    let computer = computer(podman.docker_host());
    let mut gone = find(&computer, "web").await;
    gone.id = podman.podman(&["inspect", "--format", "{{.Id}}", "web"])[..2].to_owned();

    assert_says(describe(computer.apply(Stop, &gone, &|_| {}).await), "no longer installed");
    assert!(matches!(computer.logs(&gone, 5).await, Err(NodeError::AppGone(_))));
    assert!(podman.is_running("web"));
}

#[tokio::test]
async fn changes_made_outside_skerry_are_signalled() {
    let podman = Podman::start();
    podman.run("web");
    let mut follower = Follower::start(Node::ThisComputer(computer(podman.docker_host())));
    assert_eq!(
        [follower.next().await, follower.next().await],
        [Signal::Link(Link::Online), Signal::AppsChanged]
    );

    podman.stop("web");
    follower.until_apps(|apps| apps[0].state == AppState::Stopped).await;
    podman.run("db");
    follower.until_apps(|apps| apps.len() == 2).await;
}

#[tokio::test]
async fn only_a_published_web_port_is_a_page() {
    let container = |name: &str, inside: u16, ip: &str| {
        let port = json!({ "IP": ip, "PrivatePort": inside, "PublicPort": 4000, "Type": "tcp" });
        json!({
            "Names": ["/other/link", format!("/{name}")], "Image": "registry.example:5000/web:1.2@sha256:ab",
            "State": "running", "Status": "Up 2 hours (unhealthy)", "Ports": [port],
        })
    };
    let listed =
        [container("a", 80, "0.0.0.0"), container("b", 5432, "0.0.0.0"), container("c", 80, "192.0.2.1")];
    let (_folder, computer) = scripted_engine(Some(json!(listed)));

    let apps = computer.list().await.unwrap().apps;
    assert_eq!(apps.iter().map(|app| app.has_page).collect::<Vec<_>>(), [true, false, false]);
    assert_eq!(computer.page(&apps[0]).await.unwrap().unwrap().as_str(), "http://localhost:4000/");
    assert_eq!((apps[0].version.as_deref(), apps[0].health), (Some("1.2"), Some(Health::Unhealthy)));
}

#[tokio::test]
async fn an_engine_that_is_absent_hangs_or_babbles_gives_a_next_step() {
    let (nobody, empty) = (RefusingAddress::reserve(), tempfile::tempdir().unwrap());
    for host in
        [nobody.docker_host(), format!("unix://{}/none.sock", empty.path().display()), "nonsense".to_owned()]
    {
        assert_says(computer(host).list().await.unwrap_err(), "No Podman or Docker answers at DOCKER_HOST");
    }
    for answer in [None, Some(json!("hello"))] {
        let (_folder, computer) = scripted_engine(answer);
        let computer = computer.with_patience(Patience { reply: BRIEF, ..quick() });
        assert_says(computer.list().await.unwrap_err(), "Restart it");
    }
}
