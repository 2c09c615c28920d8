//! With a desktop's core served from the test's own process.

use rustix::process::Signal;
use skerry_core::{Caller, Config, Core, Home, Host, Secrets};
use skerry_protocol::{Access, Category, Confirm, Confirmation, Manage, Reply};
use skerry_server::{Claim, Desktop};
use skerry_testkit::{SimNode, Write};
use tokio::task::JoinHandle;

use crate::{process::in_time, rig::Rig};

pub struct Served {
    pub core: Core,
    server: JoinHandle<Reply<()>>,
}

impl Served {
    pub fn start(rig: &Rig) -> Self {
        let home = Home::at(&rig.home).unwrap();
        let Claim::Ours(desktop) = Desktop::claim(&home).unwrap() else { panic!("the folder is fresh") };
        let (docker_host, ollama_host) = (Some(rig.docker_host.clone()), Some(rig.ollama_host.clone()));
        let config =
            Config { home, host: Host::Desktop, secrets: Secrets::in_memory(), docker_host, ollama_host };
        let core = Core::open(config).unwrap();
        Self { server: tokio::spawn(desktop.serve(core.clone(), || {})), core }
    }

    /// The command has no keyring, so only the desktop's core can have signed in.
    pub async fn with_node() -> (Self, Rig, SimNode) {
        let (rig, node) = (Rig::without_keyring(), SimNode::start());
        let desktop = Self::start(&rig);
        rig.add("attic", &node).await;
        let settings = desktop.core.door(Caller::SettingsWindow);
        settings.set_access(None, vec![Category::Apps], Access::Local).await.unwrap();
        (desktop, rig, node)
    }

    pub async fn question(&self) -> Confirmation {
        in_time(self.core.confirmations().wait_for(|queue| !queue.is_empty())).await.unwrap()[0].clone()
    }

    pub async fn approve(&self) {
        let (window, id) = (self.core.confirm_window(), self.question().await.id);
        window.set_focused(true);
        window.shown(id.clone()).await.unwrap();
        let mut view = window.watch(None).await.unwrap();
        while !view.armed {
            view = in_time(window.watch(Some(view.revision))).await.unwrap();
        }
        window.answer(id, true).await.unwrap();
    }

    pub async fn decline(&self) {
        self.core.confirm_window().answer(self.question().await.id, false).await.unwrap();
    }
}

#[tokio::test]
async fn a_write_is_confirmed_in_the_window_and_never_on_the_terminal() {
    let (desktop, rig, node) = Served::with_node().await;
    let mut run = rig.start_on_terminal(&["ask", "restart lnd"]);
    run.expect("confirmation window").await;
    run.send("y\n");
    assert_eq!(desktop.question().await.wording.asker, "The command line");
    desktop.decline().await;
    assert!(!run.finish().await.exits(4).stdout.contains("[y/N]"));
    assert_eq!(node.writes(), []);

    let run = rig.start(&["ask", "restart lnd", "--json"]);
    desktop.approve().await;
    assert_eq!(run.finish().await.exits(0).outcomes(), ["ok"]);
    assert_eq!(node.writes(), [Write::package("restart", "lnd")]);
}

#[tokio::test]
async fn a_grant_waits_for_the_window_and_a_revoke_does_not() {
    let rig = Rig::without_keyring();
    let desktop = Served::start(&rig);
    let run = rig.start(&["grant", "system"]);
    desktop.decline().await;
    run.finish().await.exits(4);
    rig.run(&["ask", "disk space"]).await.exits(3);

    let run = rig.start(&["grant", "system"]);
    desktop.approve().await;
    run.finish().await.exits(0);
    rig.run(&["ask", "disk space"]).await.exits(0);

    rig.run(&["revoke", "system"]).await.exits(0);
    rig.run(&["ask", "disk space"]).await.exits(3);
}

#[tokio::test]
async fn a_command_that_ends_takes_its_question_with_it() {
    let (desktop, rig, node) = Served::with_node().await;
    for args in [["ask", "restart lnd"], ["grant", "system"]] {
        for (signal, code) in [(Signal::KILL, None), (Signal::INT, Some(130))] {
            let run = rig.start(&args);
            desktop.question().await;
            run.signal(signal);
            assert_eq!(run.finish().await.code, code);
            in_time(desktop.core.confirmations().wait_for(Vec::is_empty)).await.unwrap();
        }
    }
    assert_eq!(node.writes(), []);
    rig.run(&["call", "disk_status"]).await.exits(3);
}

#[tokio::test]
async fn a_desktop_that_goes_away_during_a_write_leaves_it_unverified() {
    let (desktop, rig, node) = Served::with_node().await;
    node.hold_operations();
    let mut run = rig.start(&["ask", "restart lnd", "--json"]);
    desktop.approve().await;
    run.expect("watching").await;
    desktop.server.abort();
    assert_eq!(run.finish().await.exits(5).events("error", "code"), ["desktop"]);
    rig.run(&["doctor"]).await.says("Not running");
}

#[tokio::test]
async fn no_core_is_hosted_beside_a_desktop_that_hangs() {
    let rig = Rig::without_keyring();
    let home = Home::at(&rig.home).unwrap();
    let _never_served = Desktop::claim(&home).unwrap();
    rig.run(&["grant", "--all"]).await.exits(1).says("does not answer");
    assert!(!home.database().exists());
}
