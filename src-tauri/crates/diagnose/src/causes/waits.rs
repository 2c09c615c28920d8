//! Long work that looks like a fault and ends by itself.

use super::{Cause, Remedy::Wait};

pub static WAITS: &[&Cause] = &[&COMPACTING, &MIGRATING, &BACKEND_BUSY, &SYNCING, &CHECKING];

static COMPACTING: Cause = Cause {
    says: "It is compacting its database, which can take a long time with no new log lines.",
    next_step: "Wait. A restart makes it begin again.",
    remedy: Wait,
    sure: "compacting | vacuuming | full compaction | optimizing database",
    hints: "compaction | vacuum",
    over: "compaction .. successful* | compaction complete* | finished .. compaction | database s now open",
};

static MIGRATING: Cause = Cause {
    says: "It is upgrading its database.",
    next_step: "Wait, and do not interrupt it: a half-finished upgrade can damage its data.",
    remedy: Wait,
    sure: "applying .. migration* | running .. migration* | performing .. migration | migrating
        | upgrading .. database | upgrading .. schema | upgrade in progress | about to upgrade
        | performing .. schema",
    hints: "migration | upgrading",
    over: "migration* .. complete* | migration* .. finished | finished .. migration* | migration* applied
        | update successful | upgrade .. done",
};

static BACKEND_BUSY: Cause = Cause {
    says: "It is waiting for a service that is still starting or syncing.",
    next_step: "Wait. It carries on by itself when that service is ready.",
    remedy: Wait,
    sure: "waiting for .. to finish | waiting for .. sync* | waiting for .. blocks | system is starting up
        | is loading the dataset | starting up checking blocks | still syncing | warming up | in warmup
        | not yet accepting connections",
    hints: "waiting for | not ready",
    over: "running normally | is fully synced | ready to accept",
};

pub static SYNCING: Cause = Cause {
    says: "It is still syncing or building its index.",
    next_step: "Wait. It answers properly once it has caught up, and a restart only slows that down.",
    remedy: Wait,
    sure: "eta | our height .. daemon | initial block download | initial sync | synchronizing blockheaders
        | catching up | reindexing | syncing .. with block chain | progress 0 | indexing .. blocks
        | building .. index",
    hints: "syncing | indexing | synching",
    over: "caught up to | leaving initial block download | progress 1 | is enabled at height
        | sync .. complete*",
};

static CHECKING: Cause = Cause {
    says: "It is checking or recovering its data.",
    next_step: "Wait. A restart makes it begin again.",
    remedy: Wait,
    sure: "rescanning | still rescanning | replaying blocks | rolling forward | recovery in progress
        | redo in progress | crash recovery | recovery mode | rescanned through | verification progress",
    hints: "verifying | loading block index | rescan | may take | might take | can take | be patient",
    over: "done loading | finished rescan | rescan completed | redo done | ready to accept
        | database s now open",
};
