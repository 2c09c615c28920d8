//! A disk that is really full or read-only: a small tmpfs, in a mount namespace of the test's own.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

use skerry_testkit::{Script, run};

use super::household::{Household, QUESTION};
use crate::harness::Rig;

const INSIDE: &str = "SOAK_IN_NAMESPACE";
const ALERT: &str = "[role=alert], [data-role=error]";

/// Unmounted when dropped, so that the scratch folder can be removed.
struct Mount(PathBuf);

impl Mount {
    fn small_disk(folder: &Path) -> Self {
        fs::create_dir_all(folder).unwrap();
        run(Command::new("mount").args(["-t", "tmpfs", "-o", "size=16m", "tmpfs"]).arg(folder));
        Self(folder.to_owned())
    }

    fn read_only(file: &Path) -> Self {
        run(Command::new("mount").args(["--bind", "-o", "ro"]).args([file, file]));
        Self(file.to_owned())
    }

    fn leave_room(&self, kib: u64) {
        let mut filler = File::create(self.0.join("filler")).unwrap();
        assert_eq!(io::copy(&mut io::repeat(1), &mut filler).unwrap_err().kind(), io::ErrorKind::StorageFull);
        filler.set_len(filler.metadata().unwrap().len() - (kib << 10)).unwrap();
    }

    fn make_room(&self) {
        fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for Mount {
    fn drop(&mut self) {
        let _ = Command::new("umount").arg("--lazy").arg(&self.0).status();
    }
}

/// Runs the calling test again in a namespace, and returns false once it has passed there.
fn is_in_namespace() -> bool {
    if env::var_os(INSIDE).is_some() {
        return true;
    }
    let mut again = Command::new("unshare");
    again.args(["--map-current-user", "--keep-caps", "--mount"]).arg(env::current_exe().unwrap());
    let ended =
        again.args(["--exact", std::thread::current().name().unwrap()]).env(INSIDE, "1").output().unwrap();
    let printed = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
    assert!(printed.contains("ok. 1 passed"), "{printed}");
    false
}

#[tokio::test]
async fn a_disk_that_fills_at_any_point_of_a_command_is_named_and_nothing_is_lost() {
    if !is_in_namespace() {
        return;
    }
    let rig = Rig::fresh().await;
    let disk = Mount::small_disk(&rig.desk.data_folder());
    let mut household = Household::settle_in(rig, 10);
    let (mut refused, mut done) = (0, 0);

    for kib in [0, 40, 80, 120, 170, 230, 300, 400, 520, 680, 900, 4000] {
        household.add_album();
        for args in [
            &["ask", QUESTION][..],
            &["wallet", "fund", "21", "--no-wait"],
            &["music", "reindex"],
            &["documents", "reindex"],
        ] {
            disk.leave_room(kib);
            let ended = household.command(args).output().unwrap();
            household.note_replies(&ended.stdout);
            let said = String::from_utf8_lossy(&ended.stdout);
            let is_named = said.contains("room") && !said.contains("damaged");
            assert!(ended.status.success() || is_named, "{args:?} with {kib} KiB: {ended:?}");
            *(if ended.status.success() { &mut done } else { &mut refused }) += 1;
        }
        disk.make_room();
        household.audit().await;
        household.audit_indexes();
    }
    assert!(refused >= 8 && done >= 4, "{refused} refused, {done} done");
    drop(disk);
}

#[tokio::test]
async fn the_window_says_that_the_disk_is_full_and_the_chat_carries_on_once_there_is_room() {
    if !is_in_namespace() {
        return;
    }
    let mut rig = Rig::fresh().await;
    let (disk, model) = (Mount::small_disk(&rig.desk.data_folder()), rig.start_model());
    rig.desk.skerry(&["grant", "system"]);
    let app = rig.launch().await;
    let chat = app.chat().await;
    model.will(Script::new().say("Logs, ").hold().say("usually."));
    chat.say(QUESTION).await;
    chat.wait_for_text("[aria-busy=true]", "Logs,").await;

    disk.leave_room(0);
    model.release();
    chat.wait_for_text(ALERT, "Free some room").await;
    chat.screenshot("disk-full").await;

    disk.make_room();
    chat.say("disk space").await;
    chat.wait_for("[data-card=figures]").await;
    assert_eq!(chat.count("[data-role=user]").await, 2);
}

#[tokio::test]
async fn the_window_reads_a_read_only_or_damaged_database_and_says_why_it_cannot_write() {
    if !is_in_namespace() {
        return;
    }
    let rig = Rig::granting(&["system"]).await;
    rig.desk.skerry(&["ask", "disk space"]);
    rig.desk.skerry(&["doctor"]);
    let database = rig.desk.data_folder().join("skerry.db");
    let try_to_chat = async |words: &str, picture: &str| {
        let (before, app) = (fs::read(&database).unwrap(), rig.launch().await);
        let chat = app.chat().await;
        chat.click("button.nav-item", "disk space").await;
        chat.wait_for("[data-card=figures]").await;
        chat.say("system status").await;
        chat.wait_for_text(ALERT, words).await;
        chat.screenshot(picture).await;
        assert!(app.end_with("TERM").await.success());
        assert!(fs::read(&database).unwrap() == before);
    };

    let read_only = Mount::read_only(&database);
    try_to_chat("writable", "database-read-only").await;
    drop(read_only);

    let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'tokens'";
    let page: usize =
        rusqlite::Connection::open(&database).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    let mut bytes = fs::read(&database).unwrap();
    bytes[page..page + 100].fill(b'x');
    fs::write(&database, bytes).unwrap();
    try_to_chat("is damaged", "database-damaged").await;
}
