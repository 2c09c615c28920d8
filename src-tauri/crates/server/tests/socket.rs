//! The socket by itself. The command line's tests cover turns and confirmations over it.

use std::{
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    time::Duration,
};

use serde_json::{Value, json};
use skerry_core::{Config, Core, Home, Host, Secrets};
use skerry_protocol::{Access, Category, ErrorCode, Everyday, Manage, Remote, VERSION};
use skerry_server::{Claim, Client, Desktop};
use skerry_testkit::RefusingAddress;
use tempfile::TempDir;
use tokio::{
    io::{AsyncBufReadExt, AsyncWriteExt, BufReader},
    net::{UnixListener, UnixStream},
    sync::mpsc,
};

struct Served {
    core: Core,
    shown: mpsc::Receiver<()>,
    _nothing: RefusingAddress,
}

fn scratch() -> (TempDir, Home) {
    // Some tests name the socket themselves, and TMPDIR may be too deep for that.
    let folder = TempDir::new_in("/tmp").unwrap();
    let home = Home::at(folder.path()).unwrap();
    (folder, home)
}

fn claim(home: &Home) -> Desktop {
    let Claim::Ours(desktop) = Desktop::claim(home).unwrap() else { panic!("a desktop seems to run") };
    desktop
}

fn serve(home: &Home) -> Served {
    let nothing = RefusingAddress::reserve();
    let core = Core::open(Config {
        home: home.clone(),
        host: Host::Desktop,
        secrets: Secrets::in_memory(),
        docker_host: Some(nothing.docker_host()),
        ollama_host: Some(nothing.url()),
    })
    .unwrap();
    let (show, shown) = mpsc::channel(1);
    tokio::spawn(claim(home).serve(core.clone(), move || show.try_send(()).unwrap()));
    Served { core, shown, _nothing: nothing }
}

fn join(home: &Home) -> Remote<Client> {
    Remote(Client::join(home).unwrap().expect("a desktop runs"))
}

fn socket(home: &Home) -> PathBuf {
    home.path().join("desktop.sock")
}

async fn in_time<T>(wait: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(30), wait).await.expect("it happens in time")
}

/// The reply to one frame written by hand.
async fn reply_to(socket: &Path, frame: &str) -> Value {
    let mut stream = BufReader::new(UnixStream::connect(socket).await.unwrap());
    stream.write_all(format!("{frame}\n").as_bytes()).await.unwrap();
    let mut lines = stream.lines();
    in_time(lines.next_line()).await.unwrap();
    serde_json::from_str(&in_time(lines.next_line()).await.unwrap().unwrap()).unwrap()
}

#[tokio::test]
async fn a_second_desktop_shows_the_first_and_leaves_its_socket_alone() {
    let (_folder, home) = scratch();
    let mut first = serve(&home);
    let Claim::Taken(client) = Desktop::claim(&home).unwrap() else { panic!("two desktops") };
    client.show_window().await.unwrap();
    assert_eq!(first.shown.try_recv(), Ok(()));
    assert_eq!(join(&home).overview().await.unwrap().version, VERSION);
    assert_eq!(socket(&home).metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn a_stale_socket_is_no_desktop_and_is_replaced() {
    let (_folder, home) = scratch();
    drop(claim(&home));
    assert!(socket(&home).exists() && Client::join(&home).unwrap().is_none());
    let _desktop = serve(&home);
    assert_eq!(join(&home).chats(0, 10).await, Ok(vec![]));
}

#[tokio::test]
async fn a_data_folder_too_deep_for_a_socket_path_works() {
    let (folder, _) = scratch();
    let home = Home::at(folder.path().join("deep".repeat(50))).unwrap();
    let _desktop = serve(&home);
    assert_eq!(join(&home).chats(0, 10).await, Ok(vec![]));
}

#[test]
fn a_look_from_the_command_line_never_passes_for_a_desktop() {
    let (_folder, home) = scratch();
    std::thread::scope(|scope| {
        let starts = scope.spawn(|| (0..300).for_each(|_| drop(claim(&home))));
        while !starts.is_finished() {
            Client::join(&home).unwrap();
        }
    });
}

#[tokio::test]
async fn no_frame_approves_and_bad_frames_harm_nothing() {
    let (_folder, home) = scratch();
    let desktop = serve(&home);
    let client = join(&home);
    let grant =
        tokio::spawn(async move { client.set_access(None, vec![Category::Apps], Access::Local).await });
    let mut queue = desktop.core.confirmations();
    let id = in_time(queue.wait_for(|queue| !queue.is_empty())).await.unwrap()[0].id.clone();

    let answer = json!({ "type": "answer", "id": id, "approve": true });
    let frames = ["confirm", "everyday", "manage"].map(|group| json!({ group: answer }).to_string());
    for frame in frames.iter().map(String::as_str).chain(["", "not json"]) {
        assert_eq!(reply_to(&socket(&home), frame).await["reply"]["Err"]["code"], "invalid", "{frame}");
    }
    let too_long = join(&home).search_chats("a".repeat(2 << 20)).await.unwrap_err();
    assert!(too_long.message.contains("could not read the request"), "{too_long}");

    assert_eq!(queue.borrow().len(), 1);
    desktop.core.confirm_window().closed();
    assert_eq!(in_time(grant).await.unwrap().unwrap_err().code, ErrorCode::Declined);
}

#[tokio::test]
async fn too_many_commands_at_once_are_refused_by_name() {
    let (_folder, home) = scratch();
    let _desktop = serve(&home);
    let mut idle = Vec::new();
    for _ in 0..64 {
        idle.push(UnixStream::connect(socket(&home)).await.unwrap());
    }
    assert_eq!(join(&home).overview().await.unwrap_err().code, ErrorCode::Busy);
}

#[tokio::test]
async fn a_desktop_of_another_version_is_sent_nothing() {
    let (_folder, home) = scratch();
    let _claim = claim(&home);
    std::fs::remove_file(socket(&home)).unwrap();
    let listener = UnixListener::bind(socket(&home)).unwrap();
    let older_desktop = async {
        let mut stream = listener.accept().await.unwrap().0;
        stream.write_all(b"{\"hello\":{\"version\":\"0.0.1\"}}\n").await.unwrap();
        BufReader::new(stream).lines().next_line().await.unwrap()
    };
    let client = join(&home);
    let (reply, received) = in_time(async { tokio::join!(client.overview(), older_desktop) }).await;
    let message = reply.unwrap_err().message;
    assert!(message.contains("0.0.1") && message.contains(VERSION), "{message}");
    assert_eq!(received, None);
}
