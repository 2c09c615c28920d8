//! The client against raw servers, which can misbehave in ways that a real one will not.

use std::{sync::Arc, time::Duration};

use futures::SinkExt;
use rustls::{
    ServerConfig,
    pki_types::{PrivateKeyDer, PrivatePkcs8KeyDer},
    sign::{CertifiedKey, SingleCertAndKey},
};
use sha2::{Digest, Sha256};
use skerry_net::{Client, Deadlines, Frame, NetError, is_loopback};
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt},
    net::TcpListener,
    task::JoinHandle,
};
use tokio_rustls::TlsAcceptor;
use tokio_tungstenite::tungstenite::Message;
use url::Url;

const AMPLE: Duration = Duration::from_secs(20);
const BRIEF: Duration = Duration::from_millis(100);
const PATIENT: Deadlines = Deadlines::within(AMPLE);
const HELLO: &str =
    "HTTP/1.1 200 OK\r\nContent-Type: Text/Plain; charset=utf-8\r\nContent-Length: 5\r\n\r\nhello";

async fn listen(scheme: &str) -> (TcpListener, Url) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("{scheme}://{}", listener.local_addr().unwrap()).parse().unwrap();
    (listener, url)
}

/// Sends `reply` to the first request and holds the connection open. Yields all that it was sent.
async fn answer(mut stream: impl AsyncRead + AsyncWrite + Unpin, reply: &str) -> String {
    let mut received = Vec::new();
    if stream.read_buf(&mut received).await.is_ok_and(|length| length > 0) {
        stream.write_all(reply.as_bytes()).await.unwrap();
        let _ = stream.read_to_end(&mut received).await;
    }
    String::from_utf8_lossy(&received).into_owned()
}

async fn plain_server(reply: &'static str) -> (Url, JoinHandle<String>) {
    let (listener, url) = listen("http").await;
    (url, tokio::spawn(async move { answer(listener.accept().await.unwrap().0, reply).await }))
}

async fn plain_client(reply: &'static str) -> Client {
    Client::new(plain_server(reply).await.0, None)
}

/// An acceptor and its certificate's fingerprint. An impostor has the certificate but not its key.
#[allow(deprecated, reason = "ring is the provider that the client uses")]
fn identity(impostor: bool) -> (TlsAcceptor, String) {
    let made = rcgen::generate_simple_self_signed(["attic.local".to_owned()]).unwrap();
    let key = if impostor { rcgen::KeyPair::generate().unwrap() } else { made.signing_key };
    let provider = Arc::new(rustls::crypto::ring::default_provider());
    let key = PrivateKeyDer::from(PrivatePkcs8KeyDer::from(key.serialize_der()));
    let key = provider.key_provider.load_private_key(key).unwrap();
    let certified = SingleCertAndKey::from(CertifiedKey::new(vec![made.cert.der().clone()], key));
    let config = ServerConfig::builder_with_provider(provider).with_safe_default_protocol_versions().unwrap();
    let config = config.with_no_client_auth().with_cert_resolver(Arc::new(certified));
    (Arc::new(config).into(), hex::encode(Sha256::digest(made.cert.der())))
}

async fn tls_server(acceptor: TlsAcceptor) -> (Url, JoinHandle<String>) {
    let (listener, url) = listen("https").await;
    let server = tokio::spawn(async move {
        match acceptor.accept(listener.accept().await.unwrap().0).await {
            Ok(stream) => answer(stream, HELLO).await,
            Err(_) => String::new(),
        }
    });
    (url, server)
}

async fn fetch(client: Client, deadlines: Deadlines, limit: usize) -> Result<Vec<u8>, NetError> {
    client.get("/").header("cookie", "session=secret").send(deadlines).await?.bytes(limit).await
}

#[tokio::test]
async fn a_path_goes_after_the_base_and_keeps_its_query() {
    let (url, server) = plain_server(HELLO).await;
    let client = Client::new(url.join("/ollama/").unwrap(), None);
    let response =
        client.post("/api/chat?q=a%20b", &serde_json::json!({ "a": 1 })).send(PATIENT).await.unwrap();
    assert_eq!((response.status(), response.media_type().as_str()), (200, "text/plain"));
    assert_eq!(response.bytes(5).await.unwrap(), b"hello");
    drop(client);
    let request = server.await.unwrap();
    assert!(
        request.starts_with("POST /ollama/api/chat?q=a%20b HTTP/1.1") && request.ends_with(r#"{"a":1}"#),
        "{request}"
    );
}

#[tokio::test]
async fn a_redirect_is_returned_and_not_followed() {
    let client =
        plain_client("HTTP/1.1 307 Moved\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n").await;
    assert_eq!(client.get("/").send(PATIENT).await.unwrap().status(), 307);
}

#[tokio::test]
async fn a_body_over_the_cap_is_refused_without_waiting_for_its_end() {
    let declared = "HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n";
    let streamed = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n";
    for reply in [declared, streamed] {
        assert_eq!(fetch(plain_client(reply).await, PATIENT, 4).await, Err(NetError::TooLarge { limit: 4 }));
    }
}

#[tokio::test]
async fn each_deadline_ends_a_stall_and_leaves_the_fate_unknown() {
    let half = "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf";
    for (reply, deadlines) in [
        ("", Deadlines { first_byte: BRIEF, ..PATIENT }),
        (half, Deadlines { idle: BRIEF, ..PATIENT }),
        (half, Deadlines { total: BRIEF, ..PATIENT }),
    ] {
        let error = fetch(plain_client(reply).await, deadlines, 99).await.unwrap_err();
        assert_eq!((error.surely_not_sent(), error), (false, NetError::TimedOut(BRIEF)));
    }
}

#[tokio::test]
async fn a_refused_connection_was_surely_not_sent_but_a_garbled_reply_may_have_been() {
    let unlistening = tokio::net::TcpSocket::new_v4().unwrap();
    unlistening.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let url = format!("http://{}", unlistening.local_addr().unwrap()).parse().unwrap();
    let refused = fetch(Client::new(url, None), PATIENT, 9).await.unwrap_err();
    assert_eq!(
        (refused.surely_not_sent(), refused),
        (true, NetError::Unreachable("the connection was refused"))
    );

    let garbled = fetch(plain_client("SSH-2.0-OpenSSH\r\n").await, PATIENT, 9).await.unwrap_err();
    assert_eq!((garbled.surely_not_sent(), garbled), (false, NetError::Broken));
}

#[tokio::test]
async fn the_presented_certificate_is_read_without_a_request_and_works_as_a_pin() {
    let (acceptor, fingerprint) = identity(false);
    let (url, server) = tls_server(acceptor.clone()).await;
    assert_eq!(Client::new(url.clone(), None).presented_fingerprint().await.unwrap(), fingerprint);
    assert_eq!(server.await.unwrap(), "");

    let (url, _) = tls_server(acceptor).await;
    assert_eq!(fetch(Client::new(url, Some(fingerprint)), PATIENT, 9).await.unwrap(), b"hello");
}

#[tokio::test]
async fn nothing_is_sent_to_a_server_that_fails_the_certificate_check() {
    let (impostor, stolen) = identity(true);
    for (acceptor, pin, expected) in [
        (identity(false).0, Some(identity(false).1), NetError::CertificateChanged),
        (impostor, Some(stolen), NetError::Tls("its certificate is not trusted")),
        (identity(false).0, None, NetError::Tls("its certificate is not trusted")),
    ] {
        let (url, server) = tls_server(acceptor).await;
        assert_eq!(fetch(Client::new(url, pin), PATIENT, 9).await, Err(expected));
        assert_eq!(server.await.unwrap(), "");
    }
}

#[tokio::test]
async fn a_pinned_client_never_speaks_plain_http() {
    let client = Client::new(plain_server(HELLO).await.0, Some(identity(false).1));
    assert_eq!(fetch(client, PATIENT, 9).await, Err(NetError::Unsendable));
}

#[tokio::test]
async fn a_websocket_runs_under_the_pin_and_caps_its_messages() {
    let (acceptor, fingerprint) = identity(false);
    let (listener, url) = listen("https").await;
    let _server = tokio::spawn(async move {
        let stream = acceptor.accept(listener.accept().await.unwrap().0).await.unwrap();
        let mut socket = tokio_tungstenite::accept_async(stream).await.unwrap();
        for text in ["fits", "is too long"] {
            socket.send(Message::text(text)).await.unwrap();
        }
        socket
    });
    let mut socket = Client::new(url, Some(fingerprint)).get("/ws").websocket(AMPLE, 8).await.unwrap();
    assert_eq!(socket.receive(AMPLE).await, Ok(Frame::Text("fits".to_owned())));
    assert_eq!(socket.receive(AMPLE).await, Err(NetError::TooLarge { limit: 8 }));
}

#[tokio::test]
async fn a_web_page_is_not_a_websocket() {
    let refused = plain_client(HELLO).await.get("/ws").websocket(AMPLE, 8).await;
    assert_eq!(refused.err(), Some(NetError::NotUpgraded { status: 200 }));
}

#[test]
fn only_what_surely_stays_on_this_machine_is_loopback() {
    let loopback = |host: &&str| is_loopback(&format!("http://{host}:11434").parse().unwrap());
    let inside = ["127.0.0.1", "127.8.9.1", "[::1]", "[::ffff:127.0.0.1]", "localhost", "LOCALHOST"];
    let outside =
        ["0.0.0.0", "[::]", "192.0.2.1", "localhost.example", "127.0.0.1.example", "localhost@example"];
    assert_eq!(inside.into_iter().chain(outside).filter(loopback).collect::<Vec<_>>(), inside);
}

#[test]
fn a_local_network_is_known_by_the_spelling_of_its_hosts() {
    let is_local = |host: &str| skerry_net::is_on_local_network(&format!("https://{host}").parse().unwrap());
    for host in [
        "attic",
        "attic.local.",
        "attic.home.arpa",
        "10.0.0.7",
        "100.64.0.7",
        "[fd00::7]",
        "[::ffff:192.168.1.7]",
    ] {
        assert!(is_local(host), "{host}");
    }
    for host in
        ["attic.example", "local.example", "attic.onion", "203.0.113.7", "100.128.0.7", "[2001:db8::7]"]
    {
        assert!(!is_local(host), "{host}");
    }
}

#[tokio::test]
async fn a_strangers_address_cannot_lead_to_this_computer_by_its_spelling_or_its_name() {
    let (listener, url) = listen("http").await;
    let resolver = skerry_net::Resolver::from_fn(|_| vec![[127, 0, 0, 1].into()]);
    let named = |host| format!("http://{host}:{}", url.port().unwrap()).parse().unwrap();
    for host in ["owl.example", "localhost", "127.0.0.1", "2130706433", "[::ffff:127.0.0.1]"] {
        let client = Client::new(named(host), None).resolving_with(resolver.clone()).only_public();
        let refusal = client.get("/").send(PATIENT).await.err();
        assert_eq!(
            refusal,
            Some(NetError::Unreachable("it leads to this computer or a private network")),
            "{host}"
        );
    }
    assert!(tokio::time::timeout(BRIEF, listener.accept()).await.is_err(), "a connection was made");

    tokio::spawn(async move { answer(listener.accept().await.unwrap().0, HELLO).await });
    let unguarded = Client::new(named("owl.example"), None).resolving_with(resolver);
    assert_eq!(unguarded.get("/").send(PATIENT).await.unwrap().status(), 200);
}

#[test]
fn only_the_internet_and_tor_are_public() {
    let is_public = |host: &str| skerry_net::is_public(&format!("https://{host}").parse().unwrap());
    let public = "owl.example owl.onion 203.0.113.7 [2001:db8::1] [64:ff9b::203.0.113.7]";
    let private = "attic attic.local owl.localhost. 0.0.0.0 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 \
                   224.0.0.1 255.255.255.255 [::] [::1] [fe80::1] [fd00::1] [64:ff9b::10.0.0.1] [2002:7f00:1::]";
    assert_eq!(public.split(' ').find(|host| !is_public(host)), None);
    assert_eq!(private.split(' ').find(|host| is_public(host)), None);
}
