//! Watching and looking back, against the simulated node and on a clock that the story moves.

use skerry_core::{Caller, Core, Watcher};
use skerry_protocol::{Category::*, *};

use crate::rig::*;

const MINUTE: Millis = 60_000;

async fn following(categories: &[Category]) -> Rig {
    let rig = Rig::desktop(categories).await;
    follow(&rig.core).await;
    rig
}

async fn follow(core: &Core) {
    let (mut updates, door) = (core.updates(), core.door(Caller::ChatWindow));
    tokio::spawn(core.clone().run_background());
    while door.overview().await.unwrap().nodes[1].link != Link::Online {
        update_where(&mut updates, |update| *update == Update::Overview).await;
    }
}

async fn told(watcher: &mut Watcher, now: Millis) -> Vec<String> {
    watcher.look(now).await.unwrap().into_iter().map(|notice| notice.title).collect()
}

fn fill_the_disk(rig: &Rig) {
    rig.node.edit_system(|system| system.disk_used_bytes = system.disk_total_bytes / 100 * 95);
}

#[tokio::test]
async fn a_crash_is_told_with_no_model_and_leads_to_its_diagnosis() {
    let rig = Rig::desktop(&[Apps]).await;
    rig.node.edit_app("lnd", |lnd| lnd.crash(2));
    follow(&rig.core).await;
    let mut watcher = rig.core.watcher();

    assert_eq!(watcher.look(0).await.unwrap(), []);
    let [notice] = watcher.look(MINUTE).await.unwrap().try_into().unwrap();

    assert_eq!(
        (&*notice.title, &*notice.body),
        ("LND crashed on attic", "It ended by itself, with exit code 2.")
    );
    let diagnosis = rig.call(&notice.diagnosis.tool, notice.diagnosis.args).await;
    assert!(matches!(diagnosis.card().body, CardBody::Diagnosis { .. }));
    assert_eq!(rig.model.requests().len(), 0);
}

#[tokio::test]
async fn only_open_categories_are_read_and_closing_one_takes_its_incidents_away_at_once() {
    let rig = following(&[]).await;
    fill_the_disk(&rig);
    rig.node.edit_services(|services| services.force_closing = 1);
    let mut watcher = rig.core.watcher();
    rig.node.wait_for_followers(1).await;
    rig.node.forget_requests();

    assert_eq!(watcher.look(0).await.unwrap(), []);
    assert_eq!(rig.node.targets(), [""; 0]);

    rig.set(&[System, Wallet], Access::Local).await;
    assert_eq!(
        told(&mut watcher, 1).await,
        ["The disk on attic is filling up", "A Lightning channel was force-closed on attic"]
    );
    rig.set(&[Wallet], Access::Closed).await;
    let [attic] = rig.settings.watching().await.unwrap().nodes.try_into().unwrap();
    assert_eq!(attic.status, Badge::new("1 problem", Tone::Warning));
    assert_eq!(watcher.look(2).await.unwrap(), []);
}

#[tokio::test]
async fn a_restart_of_skerry_tells_nothing_twice_and_still_tells_the_recovery() {
    let rig = following(&[System]).await;
    fill_the_disk(&rig);
    assert_eq!(told(&mut rig.core.watcher(), 0).await, ["The disk on attic is filling up"]);

    let restarted = rig.another_core();
    let mut watcher = restarted.watcher();
    assert_eq!(watcher.look(0).await.unwrap(), []);
    follow(&restarted).await;
    assert_eq!(watcher.look(MINUTE).await.unwrap(), []);
    rig.node.edit_system(|system| system.disk_used_bytes /= 2);
    assert_eq!(told(&mut watcher, 6 * MINUTE).await, ["The disk on attic has room again"]);
}

#[tokio::test]
async fn a_night_without_a_block_is_a_stall_and_a_snooze_holds_it_back_until_it_ends() {
    let rig = following(&[Bitcoin]).await;
    let (mut watcher, now) = (rig.core.watcher(), skerry_store::now());
    rig.settings.snooze(60).await.unwrap();

    assert_eq!(watcher.look(now - 480 * MINUTE).await.unwrap(), []);
    assert_eq!(watcher.look(now).await.unwrap(), []);
    assert_eq!(told(&mut watcher, now + 120 * MINUTE).await, ["Bitcoin has stopped advancing on attic"]);
}

#[tokio::test]
async fn after_an_absence_the_card_has_the_nodes_own_alerts_of_that_time_in_open_categories() {
    let rig = following(&[Apps, System]).await;
    let now = skerry_store::now();
    rig.node.edit_system(|system| {
        system.uptime_secs = 3600;
        system.alerts = [
            ("container_crash", "lnd exited", 30),
            ("container_crash", "lnd exited", 90),
            ("ram_usage", "Memory is at 97%", 100),
            ("cpu_load", "Load was high last week", 9_000),
            ("wallet_drained", "A kind that Skerry does not know", 5),
        ]
        .map(|(kind, message, minutes)| (kind, message.to_owned(), minutes))
        .into();
    });
    let rows = async || {
        let CardBody::List { items, .. } = rig.chat.away().await.unwrap().unwrap().card.body else {
            panic!()
        };
        items
    };

    rig.core.check_absence(now - 480 * MINUTE).await.unwrap();
    assert_eq!(rig.chat.away().await.unwrap(), None, "a first start follows no absence");
    rig.core.check_absence(now).await.unwrap();

    let items = rows().await;
    let titles: Vec<_> = items.iter().map(|item| &item.title).collect();
    assert_eq!(titles, ["lnd exited", "Memory is at 97%", "attic was restarted", "attic"]);
    assert_eq!(items[0].detail.as_deref(), Some("Raised by attic, 2 times."));
    assert!(items[3].detail.as_ref().unwrap().contains("Disk use grew by"), "{items:?}");

    rig.set(&[System], Access::Closed).await;
    assert_eq!(rows().await, items[..1]);
    rig.chat.dismiss_away().await.unwrap();
    rig.core.check_absence(now + MINUTE).await.unwrap();
    assert_eq!(rig.chat.away().await.unwrap(), None);
}
