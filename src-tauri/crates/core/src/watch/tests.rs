//! The decisions alone, on a clock that the story moves.

use skerry_assistant::Vitals;
use skerry_nodes::{App, AppList, Bitcoin, Chain, ChainSync, Disk, Outage, Usage};
use skerry_protocol::{Access, AppState, Category, Link, Millis};
use skerry_store::{Address, Home, NodeRecord, Remote, Store};

use super::{
    Record,
    notice::notices,
    symptoms::{Sight, is_cut_off},
};
use crate::sleep::{MINUTE, SECOND};

const NOTHING: [&str; 0] = [];

struct Story {
    node: NodeRecord,
    link: Link,
    cut_off: bool,
    muted: bool,
    apps: AppList,
    vitals: Vitals,
    record: Record,
    now: Millis,
}

impl Story {
    /// A node called attic with everything open, on which all is well.
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&Home::at(folder.path()).unwrap()).unwrap();
        store.set_access(&store.nodes().unwrap()[0].id, &Category::ALL, Access::Local).unwrap();
        let addresses = vec![Address { url: "https://attic.invalid".parse().unwrap(), agreed: Vec::new() }];
        let remote = Some(Remote { addresses, proxy: None, fingerprint: None });
        let mut story = Self {
            node: NodeRecord { name: "attic".to_owned(), remote, ..store.nodes().unwrap().remove(0) },
            link: Link::Online,
            cut_off: false,
            muted: false,
            apps: AppList { apps: ["LND", "A", "B", "C"].map(running).into(), complete: true },
            vitals: Vitals::default(),
            record: Record::default(),
            now: 0,
        };
        assert_eq!(story.after(0), NOTHING);
        story
    }

    /// Looks now, and again when `time` has passed. Returns the titles of the notices.
    fn after(&mut self, time: Millis) -> Vec<String> {
        [0, time].into_iter().flat_map(|step| self.look(step)).collect()
    }

    fn look(&mut self, step: Millis) -> Vec<String> {
        self.now += step;
        let Self { node, link, cut_off, apps, vitals, record: Record { ledger, trends }, .. } = self;
        trends.note_apps(apps, self.now);
        trends.note_vitals(vitals, self.now);
        let sight =
            Sight { node, link: *link, cut_off: *cut_off, apps: Some(apps), vitals, disk_percent: 90 };
        let news = ledger.review(sight.subjects(), |it| sight.condition(it, trends), self.muted, self.now);
        notices(news).into_iter().map(|notice| notice.title).collect()
    }

    fn lnd(&mut self, state: AppState) -> &mut Self {
        self.apps.apps[0].state = state;
        self
    }

    fn link(&mut self, link: Link) -> &mut Self {
        self.link = link;
        self
    }

    fn disk(&mut self, used_percent: f64) -> &mut Self {
        let usage = Usage { used_bytes: 1, total_bytes: 2 };
        let disk = Disk { label: "sda".to_owned(), usage, free_bytes: 1, used_percent, encrypted: None };
        self.vitals.disks = Some(vec![disk]);
        self
    }

    fn chain(&mut self, blocks: u64, sync: ChainSync, outage: Option<Outage>) -> &mut Self {
        let chain = Chain { network: None, blocks, sync, percent: None, pruned: None, size_bytes: None };
        self.vitals.bitcoin = Some(Bitcoin { chain: Some(chain), outage, ..Bitcoin::default() });
        self
    }

    fn force_closing(&mut self, count: Option<usize>) -> &mut Self {
        self.vitals.force_closing_channels = count;
        self
    }
}

fn running(title: &str) -> App {
    App {
        id: title.to_lowercase(),
        title: title.to_owned(),
        aliases: Vec::new(),
        description: String::new(),
        version: None,
        available_update: None,
        state: AppState::Running,
        health: None,
        exit_code: None,
        has_page: false,
    }
}

#[test]
fn a_crash_is_told_once_and_so_is_a_recovery_that_lasts() {
    let mut story = Story::new();

    assert_eq!(story.lnd(AppState::Exited).after(5 * SECOND), ["LND crashed on attic"]);
    assert_eq!(story.after(60 * MINUTE), NOTHING);
    assert_eq!(story.lnd(AppState::Running).after(20 * SECOND), NOTHING);
    assert_eq!(story.lnd(AppState::Exited).after(MINUTE), NOTHING);
    assert_eq!(story.lnd(AppState::Running).after(MINUTE), ["LND is running again on attic"]);
    assert_eq!(story.after(60 * MINUTE), NOTHING);
}

#[test]
fn what_the_owner_does_to_an_app_is_neither_an_incident_nor_a_recovery() {
    use AppState::*;
    let mut story = Story::new();

    for state in [Restarting, Starting, Running, Updating, Stopping, Stopped] {
        assert_eq!(story.lnd(state).after(7 * MINUTE), NOTHING, "{state:?}");
    }
    assert_eq!(story.lnd(Exited).after(MINUTE).len(), 1);
    assert_eq!(story.lnd(Stopped).after(MINUTE), NOTHING);
    assert_eq!(story.record.ledger.incidents().count(), 0);
}

#[test]
fn falls_too_short_to_be_crashes_add_up_to_one_loop() {
    let mut story = Story::new();
    let mut fall =
        || [story.lnd(AppState::Restarting).after(SECOND), story.lnd(AppState::Running).after(90 * SECOND)];

    let told: Vec<_> = (0..20).flat_map(|_| fall().concat()).collect();

    assert_eq!(told, ["LND keeps restarting on attic"]);
    assert_eq!(story.after(10 * MINUTE), NOTHING);
    assert_eq!(story.after(MINUTE), ["LND is running again on attic"]);
}

#[test]
fn starting_is_an_incident_only_once_it_sticks() {
    let mut story = Story::new();

    assert_eq!(story.lnd(AppState::Starting).after(14 * MINUTE), NOTHING);
    assert_eq!(story.record.ledger.due_after(story.now), Some(15 * MINUTE));
    assert_eq!(story.after(MINUTE), ["LND is stuck starting on attic"]);
}

#[test]
fn a_disk_that_hovers_at_its_threshold_is_one_incident() {
    let mut story = Story::new();

    let told = [89.9, 90.0, 89.0, 91.0, 88.5, 87.0].map(|percent| story.disk(percent).after(MINUTE).concat());

    assert_eq!(told, ["", "The disk on attic is filling up", "", "", "", "The disk on attic has room again"]);
}

#[test]
fn bitcoin_stalls_sooner_when_it_knows_of_later_blocks_and_never_while_it_is_stopped() {
    const STALLED: [&str; 1] = ["Bitcoin has stopped advancing on attic"];
    let (mut story, behind) = (Story::new(), ChainSync::Syncing { behind: Some(40) });

    assert_eq!(story.chain(7, ChainSync::Synced, None).after(119 * MINUTE), NOTHING);
    assert_eq!(story.after(MINUTE), STALLED);
    assert_eq!(story.chain(8, behind, None).after(0), ["Bitcoin is advancing again on attic"]);
    assert_eq!(story.chain(8, behind, Some(Outage::Stopped)).after(600 * MINUTE), NOTHING);
    assert_eq!(story.chain(8, behind, None).after(29 * MINUTE), NOTHING);
    assert_eq!(story.after(MINUTE), STALLED);
}

#[test]
fn a_stop_during_which_the_node_gives_no_height_is_no_stall_either() {
    let mut story = Story::new();
    story.chain(7, ChainSync::Synced, None).after(MINUTE);

    story.vitals.bitcoin = Some(Bitcoin { outage: Some(Outage::Stopped), ..Bitcoin::default() });
    assert_eq!(story.after(600 * MINUTE), NOTHING);
    assert_eq!(story.chain(7, ChainSync::Synced, None).after(119 * MINUTE), NOTHING);
    assert_eq!(story.after(MINUTE), ["Bitcoin has stopped advancing on attic"]);
}

#[test]
fn each_force_closed_channel_is_told_and_a_locked_wallet_settles_none() {
    const CLOSED: [&str; 1] = ["A Lightning channel was force-closed on attic"];
    let mut story = Story::new();

    assert_eq!(story.force_closing(Some(1)).after(MINUTE), CLOSED);
    assert_eq!(story.force_closing(None).after(MINUTE), NOTHING);
    assert_eq!(story.force_closing(Some(2)).after(MINUTE), CLOSED);
    assert_eq!(story.force_closing(Some(1)).after(MINUTE), ["A force-closed channel has settled on attic"]);
}

#[test]
fn a_node_that_goes_away_is_one_incident_and_its_apps_stand_as_they_were() {
    let mut story = Story::new();
    story.lnd(AppState::Exited).after(MINUTE);

    assert_eq!(story.lnd(AppState::Running).link(Link::Offline).after(59 * SECOND), NOTHING);
    assert_eq!(story.after(5 * MINUTE), ["attic is not answering"]);
    assert_eq!(story.lnd(AppState::Exited).link(Link::Online).after(MINUTE), ["attic is back"]);
}

#[test]
fn an_offline_computer_blames_itself_and_no_node() {
    let (mut node, mut computer) = (Story::new(), Story::new());
    computer.node.remote = None;
    (node.cut_off, computer.cut_off) = (true, true);

    assert_eq!(node.link(Link::Offline).after(60 * MINUTE), NOTHING);
    assert_eq!(computer.after(MINUTE), ["This computer is offline"]);
    (node.cut_off, computer.cut_off) = (false, false);
    assert_eq!(node.after(30 * SECOND), NOTHING, "it gets its time to reconnect");
    assert_eq!(computer.after(30 * SECOND), ["This computer is back online"]);

    assert!(is_cut_off(&[Link::Offline, Link::Connecting], || false));
    assert!(!is_cut_off(&[Link::Offline], || true));
    assert!(!is_cut_off(&[Link::Offline, Link::Online], || false));
    assert!(!is_cut_off(&[], || false));
}

#[test]
fn the_time_asleep_counts_against_no_node() {
    let mut story = Story::new();
    story.link(Link::Offline).after(SECOND);

    story.record.ledger.wake();

    assert_eq!(story.look(480 * MINUTE), NOTHING);
    assert_eq!(story.link(Link::Online).after(MINUTE), NOTHING);
}

#[test]
fn after_a_snooze_only_what_is_still_wrong_is_told() {
    let mut story = Story::new();
    story.muted = true;

    assert_eq!(story.lnd(AppState::Exited).disk(95.0).after(MINUTE), NOTHING);
    assert_eq!(story.disk(50.0).after(MINUTE), NOTHING);
    story.muted = false;
    assert_eq!(story.after(MINUTE), ["LND crashed on attic"]);
}

#[test]
fn many_crashes_at_once_are_one_notice() {
    let mut story = Story::new();

    story.apps.apps.iter_mut().for_each(|app| app.state = AppState::Exited);

    assert_eq!(story.after(MINUTE), ["4 new problems"]);
}
