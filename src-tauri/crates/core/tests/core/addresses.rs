//! Giving a node several addresses, reaching it through Tor, and following a name that moves.

use std::{
    net::IpAddr,
    sync::{Arc, Mutex},
};

use serde_json::json;
use skerry_core::{Caller, Host, Resolver};
use skerry_protocol::{Category::*, *};
use skerry_testkit::{Fault, Passage, RefusingAddress, Relay, SimNode, Socks, planted};
use tokio::net::TcpSocket;

use crate::rig::*;

const ONION: &str = planted::ONION;
const HERE: &str = "127.0.0.1";
const ELSEWHERE: &str = "127.0.0.2";

/// In place of the system's resolver: every name leads to the same IP addresses.
#[derive(Clone, Default)]
struct Names {
    answer: Arc<Mutex<Vec<IpAddr>>>,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Names {
    fn of(rig: &Rig, answer: &[&str]) -> Self {
        let names = Self::default();
        names.lead_to(answer);
        let Self { answer, asked } = names.clone();
        rig.core.use_resolver(Resolver::from_fn(move |name| {
            asked.lock().unwrap().push(name.to_owned());
            answer.lock().unwrap().clone()
        }));
        names
    }

    fn lead_to(&self, answer: &[&str]) {
        *self.answer.lock().unwrap() = answer.iter().map(|ip| ip.parse().unwrap()).collect();
    }

    fn take_asked(&self) -> Vec<String> {
        std::mem::take(&mut self.asked.lock().unwrap())
    }
}

async fn pinned(host: Host) -> Rig {
    Rig::start(host, SimNode::start_tls(), &[System, Apps]).await
}

async fn set(rig: &Rig, addresses: &[&str], proxy: Option<&str>, allow_http: bool) -> Reply<NodeDetails> {
    let addresses = addresses.iter().map(|address| address.to_string()).collect();
    rig.settings.set_addresses(NODE.into(), addresses, proxy.map(Into::into), allow_http).await
}

async fn stored(rig: &Rig) -> Vec<String> {
    rig.settings.nodes().await.unwrap().remove(1).addresses
}

async fn disk(rig: &Rig) -> Heard {
    rig.call("disk_status", json!({})).await
}

pub async fn until_link(rig: &Rig, link: Link) {
    let mut updates = rig.core.updates();
    while rig.chat.overview().await.unwrap().nodes[1].link != link {
        update_where(&mut updates, |update| *update == Update::Overview).await;
    }
}

/// Holds the node's port at [`ELSEWHERE`], where it then refuses every connection.
fn reserve_elsewhere(rig: &Rig) -> TcpSocket {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind((ELSEWHERE.parse::<IpAddr>().unwrap(), rig.node.address().port()).into()).unwrap();
    socket
}

fn local_name(rig: &Rig) -> String {
    format!("http://attic.local:{}/", rig.node.address().port())
}

#[tokio::test]
async fn one_address_costs_one_request_and_a_second_takes_over() {
    let rig = pinned(Host::CommandLine).await;
    rig.node.forget_requests();
    disk(&rig).await;
    assert_eq!(rig.node.targets(), ["system.disk-status"]);

    let (nobody, relay) = (RefusingAddress::reserve(), Relay::to(rig.node.address()));
    let typed = [nobody.address().to_string(), relay.address().to_string()];
    let details = set(&rig, &[&typed[0], &typed[1]], None, false).await.unwrap();
    let urls = typed.map(|address| format!("https://{address}/"));
    assert_eq!((details.url.as_ref(), &details.addresses[..]), (Some(&urls[0]), &urls[..]));
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);

    let checks = rig.settings.doctor().await.unwrap();
    let of_node = checks.into_iter().filter(|check| check.name.starts_with("Node"));
    assert_eq!(
        of_node.map(|check| (check.name, check.state)).collect::<Vec<_>>(),
        [
            ("Node attic".to_owned(), CheckState::Ok),
            (format!("Node attic at {}", urls[0]), CheckState::Note),
            (format!("Node attic at {}", urls[1]), CheckState::Ok),
        ]
    );
}

#[tokio::test]
async fn an_approval_outlives_a_failover() {
    let rig = pinned(Host::CommandLine).await;
    let home = Relay::to(rig.node.address());
    set(&rig, &[&home.address().to_string(), &rig.node.url()], None, false).await.unwrap();
    let (heard, _) = tokio::join!(rig.call("app_stop", json!({ "app": "lnd" })), async {
        rig.next_confirmation().await;
        home.set(Passage::Closed);
        assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);
        rig.answer(true).await
    });
    assert_eq!((heard.outcomes(), rig.node.writes().len()), (vec![Outcome::Ok], 1));
}

#[tokio::test]
async fn a_list_that_would_expose_the_token_or_makes_no_sense_is_refused_with_the_reason() {
    let rig = pinned(Host::CommandLine).await;
    let (names, before) = (Names::of(&rig, &[]), stored(&rig).await);
    let (own, stranger, plain) = (rig.node.url(), SimNode::start_tls(), SimNode::start());
    let proxy = Socks::mapping(ONION, rig.node.address());
    let (plain_onion, tor) = (format!("http://{ONION}"), proxy.url());
    let (with_password, over_http) = (tor.replace("//", "//me:hunter2@"), tor.replace("socks5", "http"));
    let tor = Some(tor.as_str());
    let cases: [(&[&str], Option<&str>, _); 13] = [
        (&[], None, "at least one address"),
        (&[own.as_str(); 9], None, "8 addresses at most"),
        (&[&own, &own], None, "listed twice"),
        (&["admin:hunter2@attic.local"], None, "user name or a password"),
        (&[&own, &plain.url()], None, "never used beside a pinned certificate"),
        (&[&own, &stranger.url()], None, "another certificate"),
        (&[&plain.address().to_string()], None, "TLS handshake failed"),
        (&[ONION], None, "--proxy"),
        (&["short.onion"], tor, "not a whole onion address"),
        (&[ONION], Some(&with_password), "user name or a password"),
        (&[ONION], Some(&over_http), "Only a SOCKS5 proxy"),
        (&[ONION], Some("router.test"), "a host and a port"),
        (&[&plain_onion], Some("socks5://router.test:9"), "run Tor on this computer"),
    ];
    for (addresses, proxy, words) in cases {
        let message = set(&rig, addresses, proxy, true).await.unwrap_err().message;
        assert!(message.contains(words) && !message.contains("hunter2"), "{words}: {message}");
    }
    assert_eq!(set(&rig, &[&plain_onion], tor, false).await.unwrap_err().code, ErrorCode::NeedsHttpConsent);
    assert_eq!((stored(&rig).await, names.take_asked()), (before, vec![]));
    assert_eq!((stranger.requests(), plain.requests(), proxy.asked()), (vec![], vec![], vec![]));
}

#[tokio::test]
async fn a_plain_node_takes_no_address_that_is_not_a_node_and_can_move_up_to_https() {
    let rig = Rig::granting(&[System]).await;
    let printer = SimNode::start();
    printer.fail_everything(Fault::Dashboard);
    assert_eq!(set(&rig, &[&printer.url()], None, false).await.unwrap_err().code, ErrorCode::NotANode);

    rig.node.replace_certificate();
    let details = set(&rig, &[&rig.node.url()], None, false).await.unwrap();
    assert_eq!(details.fingerprint, Some(rig.node.fingerprint()));
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn the_command_line_changes_addresses_only_with_a_yes_to_what_still_holds() {
    let rig = pinned(Host::Desktop).await;
    let (cli, relay) = (rig.core.door(Caller::CommandLine), Relay::to(rig.node.address()));
    let (own, second) = (format!("{}/", rig.node.url()), format!("https://{}/", relay.address()));
    let change = || cli.set_addresses(NODE.into(), vec![own.clone(), second.clone()], None, false);

    let (declined, wording) = tokio::join!(change(), rig.answer(false));
    assert_eq!((declined.unwrap_err().code, stored(&rig).await), (ErrorCode::Declined, vec![own.clone()]));
    assert_eq!(wording.changes[0].to, format!("{own:?}, {second:?}"));

    let (overtaken, _) = tokio::join!(change(), async {
        rig.next_confirmation().await;
        set(&rig, &[&second], None, false).await.unwrap();
        rig.answer(true).await
    });
    assert_eq!(overtaken.unwrap_err().code, ErrorCode::Declined);
    assert_eq!(tokio::join!(change(), rig.answer(true)).0.unwrap().addresses, [own, second]);
}

#[tokio::test]
async fn a_renewed_certificate_is_accepted_once_for_every_address() {
    let rig = pinned(Host::CommandLine).await;
    let (nobody, relay) = (RefusingAddress::reserve(), Relay::to(rig.node.address()));
    let addresses = [nobody.address(), relay.address(), rig.node.address()].map(|at| at.to_string());
    set(&rig, &addresses.each_ref().map(String::as_str), None, false).await.unwrap();
    rig.node.replace_certificate();
    assert!(disk(&rig).await.text().contains("certificate has changed"));

    let presented = rig.settings.certificates(NODE.into()).await.unwrap().presented;
    rig.settings.trust_certificate(NODE.into(), presented).await.unwrap();
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);
}

#[tokio::test]
async fn an_onion_is_reached_and_resolved_only_through_the_proxy_under_the_pin() {
    let rig = pinned(Host::Desktop).await;
    let (names, tor) = (Names::of(&rig, &[HERE]), Socks::mapping(ONION, rig.node.address()));
    tokio::spawn(rig.core.clone().run_background());
    rig.node.wait_for("/ws/db", 1).await;

    let details = set(&rig, &[ONION], Some(&tor.url()), false).await.unwrap();
    assert_eq!(details.proxy, Some(tor.url().replace("socks5", "socks5h")));
    rig.node.wait_for("/ws/db", 2).await;
    let feed = rig.node.requests().into_iter().rfind(|request| request.target() == "/ws/db").unwrap();
    assert_eq!(feed.headers["host"], ONION);
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);

    rig.node.replace_certificate();
    until_link(&rig, Link::CertificateChanged).await;
    assert_eq!(rig.settings.certificates(NODE.into()).await.unwrap().presented, rig.node.fingerprint());
    rig.node.go_down();
    assert!(disk(&rig).await.text().contains("the proxy is off or could not connect"));

    let mut asked = tor.asked();
    asked.dedup();
    assert_eq!((asked, names.take_asked()), (vec![format!("{ONION}:443")], vec![]));
}

#[tokio::test]
async fn a_pinned_node_takes_a_plain_onion_with_the_owners_yes() {
    let rig = pinned(Host::CommandLine).await;
    let (own, tor) = (rig.node.url(), Socks::mapping(ONION, rig.node.address()));
    rig.node.serve_plain_http();
    set(&rig, &[&own, &format!("http://{ONION}")], Some(&tor.url()), true).await.unwrap();
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);
    assert!(rig.node.requests().last().is_some_and(|request| request.headers["host"] == ONION));
}

#[tokio::test]
async fn adding_a_node_by_its_onion_says_how_to_add_it_afterwards() {
    let rig = Rig::granting(&[]).await;
    let names = Names::of(&rig, &[]);
    let login = Login { password: Entered::new(rig.node.password()), code: None };
    let problem = rig.settings.add_node("cellar".into(), ONION.into(), login, true).await.unwrap_err();
    assert!(problem.message.contains("skerry node addresses NAME"), "{problem}");
    assert_eq!(names.take_asked(), [""; 0]);
}

#[tokio::test]
async fn a_plain_name_that_moves_gets_nothing_until_that_very_move_is_accepted() {
    let rig = Rig::desktop(&[System]).await;
    let _elsewhere = reserve_elsewhere(&rig);
    let (names, address) = (Names::of(&rig, &[ELSEWHERE]), local_name(&rig));
    assert_eq!(set(&rig, &[&address], None, false).await.unwrap_err().code, ErrorCode::NeedsHttpConsent);
    // Nothing answers there, so the node is found only once the name has moved.
    set(&rig, &[&address], None, true).await.unwrap();
    assert_eq!(rig.settings.moves(NODE.into()).await.unwrap(), []);

    names.lead_to(&[HERE, ELSEWHERE]);
    rig.node.forget_requests();
    assert!(disk(&rig).await.text().contains("Could not reach"), "only the agreed IP address is tried");
    names.lead_to(&[HERE]);
    set(&rig, &[&address], None, true).await.unwrap();
    assert!(disk(&rig).await.text().contains("`skerry node trust NAME`"));
    tokio::spawn(rig.core.clone().run_background());
    until_link(&rig, Link::Moved).await;

    let moved = Move { address, from: vec![ELSEWHERE.into()], to: vec![HERE.into()] };
    assert_eq!(rig.settings.moves(NODE.into()).await.unwrap(), std::slice::from_ref(&moved));
    let other = Move { to: vec!["127.0.0.3".into()], ..moved.clone() };
    assert_eq!(rig.settings.trust_move(NODE.into(), other).await.unwrap_err().code, ErrorCode::Moved);
    let cli = rig.core.door(Caller::CommandLine);
    let (declined, wording) = tokio::join!(cli.trust_move(NODE.into(), moved.clone()), rig.answer(false));
    assert_eq!((declined.is_err(), &wording.changes[0].to), (true, &format!("{HERE:?}")));
    assert_eq!(rig.node.requests(), []);

    rig.settings.trust_move(NODE.into(), moved).await.unwrap();
    until_link(&rig, Link::Online).await;
}

#[tokio::test]
async fn a_name_is_looked_up_once_for_a_connection_and_no_password_follows_a_move() {
    let rig = Rig::granting(&[]).await;
    let names = Names::of(&rig, &[HERE]);
    let login = Login { password: Entered::new(rig.node.password()), code: None };
    rig.settings.add_node("cellar".into(), local_name(&rig), login.clone(), true).await.unwrap();
    rig.set(&[System], Access::Local).await;
    names.take_asked();
    assert_eq!(disk(&rig).await.outcomes(), [Outcome::Ok]);
    assert_eq!(names.take_asked(), ["attic.local"]);

    let _elsewhere = reserve_elsewhere(&rig);
    Names::of(&rig, &[ELSEWHERE]);
    assert_eq!(rig.settings.sign_in("cellar".into(), login).await.unwrap_err().code, ErrorCode::Moved);
}
