//! What goes wrong. No next step may tell the owner to delete data: a wallet or a channel may be in it.

use super::{Cause, Remedy::*};

/// Faults that stay until someone mends them.
pub static LASTING: &[&Cause] = &[
    &DISK_FULL,
    &OUT_OF_MEMORY,
    &DRIVE,
    &CORRUPT,
    &PERMISSIONS,
    &PORT,
    &SECOND_COPY,
    &WALLET_LOCKED,
    &LOGIN,
    &VERSION,
    &MIGRATION_FAILED,
    &PRUNED,
    &CONFIG,
    &CLOCK,
    &CERTIFICATE,
    &PLATFORM,
    &TOR,
    &DNS,
    &MISSING_FILE,
    &MAINTENANCE,
];

/// Symptoms, which yield to a deeper cause or to long work on the same line.
pub static PASSING: &[&Cause] = &[&OPEN_FILES, &STALLED, &CRASHED, &LOST_LINK, &UNREACHABLE];

pub static DISK_FULL: Cause = Cause {
    says: "It has run out of disk space.",
    next_step: "Free some space by moving media or downloads off the disk, or fit a larger one. Leave the \
        apps' own data as it is.",
    remedy: Mend,
    sure: "no space left | enospc | disk space is too low | disk space is low | disk is full | disk full
        | quota exceeded | not enough .. disk space | insufficient .. space | not enough free space
        | out of disk | storage full",
    hints: "disk space | free space",
    over: "",
};

pub static OUT_OF_MEMORY: Cause = Cause {
    says: "It has run out of memory.",
    next_step: "Lower its cache size or workload, stop an app that you can spare, or add memory.",
    remedy: Mend,
    sure: "out of memory | cannot allocate memory | enomem | bad alloc | oom | oomkilled | perhaps out of
        | memory size .. exhausted | more system memory | memory error | heap limit | not enough memory
        | insufficient memory | memory allocation .. failed | used memory .. maxmemory",
    hints: "sigkill | signal killed | failed to allocate",
    over: "",
};

static DRIVE: Cause = Cause {
    says: "Its drive is failing, disconnected or has turned read-only.",
    next_step: "Check the drive, its cable and its power supply, and copy what matters to another drive \
        before anything else.",
    remedy: Mend,
    sure: "input output error | read only file system | erofs | eio | structure needs cleaning
        | disk i o error | stale file handle | transport endpoint is not connected",
    hints: "",
    over: "",
};

static CORRUPT: Cause = Cause {
    says: "Some of its stored data is damaged.",
    next_step: "Check the drive and the power supply, make a copy of the app's data, then follow the app's \
        own recovery guide. Keep wallet and channel files as they are, and never put an older copy of \
        Lightning channels in their place.",
    remedy: Mend,
    sure: "corrupt* | checksum mismatch | checksum error | checksum failed | image is malformed
        | not a database | invalid page | bad magic | valid checkpoint | marked as crashed
        | restart with reindex | bad file format | invalid database",
    hints: "",
    over: "",
};

static PERMISSIONS: Cause = Cause {
    says: "It is not allowed to use a file or folder that it needs.",
    next_step: "Give the path in the log back to the user that the app runs as. Do not open it to everyone.",
    remedy: Mend,
    sure: "eacces | readonly database | wrong ownership | invalid permissions | is not writable
        | not writeable | access to the path .. denied",
    hints: "permission denied | operation not permitted | eperm | permission error",
    over: "",
};

static PORT: Cause = Cause {
    says: "Another program is using its network port.",
    next_step: "Stop the other program, often a second copy of this one, or give the app another port.",
    remedy: Mend,
    sure: "address already in use | eaddrinuse | addr in use | address in use | port is already allocated
        | unable to bind | failed to bind | port .. is in use",
    hints: "",
    over: "",
};

static SECOND_COPY: Cause = Cause {
    says: "Its data is locked by another process.",
    next_step: "Look for a second copy of the app, or one that is still shutting down, and let it end first.",
    remedy: Mend,
    sure: "cannot obtain a lock | lock .. already held | another instance | another process
        | lock resource temporarily unavailable | lock file .. already exists",
    hints: "already running | unable to lock | could not lock",
    over: "",
};

pub static WALLET_LOCKED: Cause = Cause {
    says: "Its wallet is locked and waiting for the password.",
    next_step: "Unlock the existing wallet in the node's dashboard. Do not create a new one. A restart \
        only brings it back locked.",
    remedy: Mend,
    sure: "waiting for wallet .. password | wallet locked | wallet is locked | wallet is encrypted",
    hints: "",
    over: "wallet was unlocked | wallet unlocked | opened wallet | lightning wallet opened",
};

static LOGIN: Cause = Cause {
    says: "A service that it uses rejects its login.",
    next_step: "Set the app's user name, password or token to the ones that the other service uses now.",
    remedy: Mend,
    sure: "password authentication failed | access denied for user | incorrect password attempt
        | incorrect rpcuser | wrongpass | noauth | signature mismatch | invalid passphrase",
    hints: "401 | unauthorized | authentication failed | invalid credentials | authorization failed",
    over: "",
};

static VERSION: Cause = Cause {
    says: "Its version does not match its data or a service that it uses.",
    next_step: "Install the version that the log asks for, or the one that last worked. Do not edit \
        version files to get past the check.",
    remedy: Mend,
    sure: "downgrad* | higher than the .. version | files are incompatible | incompatible .. version
        | version mismatch | unsupported .. version | version .. not supported | only supports .. version*
        | multiple major versions | by a newer version | from a newer version | for a newer | lower db version
        | previously executed migration | version .. too old | requires .. or higher",
    hints: "incompatible | or newer | or later | minimum .. version",
    over: "",
};

static MIGRATION_FAILED: Cause = Cause {
    says: "An upgrade of its database did not finish.",
    next_step: "Make a copy of the app's data, then look up the line from the log in the app's release \
        notes.",
    remedy: Mend,
    sure: "migration* .. failed | failed .. migrat* | error .. migrat* | unable to .. migrat*
        | no such column | no such table | relation .. does not exist | column .. does not exist
        | unknown column | duplicate column",
    hints: "",
    over: "",
};

static PRUNED: Cause = Cause {
    says: "It needs old blocks that this Bitcoin node has pruned, or an index that is off.",
    next_step: "Turn pruning off, or the index on, in Bitcoin's settings. Bitcoin may then have to \
        download the chain again.",
    remedy: Mend,
    sure: "pruned data | pruned node | beyond pruned | prune mode is incompatible | requires txindex
        | enable txindex | txindex .. must",
    hints: "",
    over: "",
};

static CONFIG: Cause = Cause {
    says: "One of its settings is wrong or missing.",
    next_step: "Correct the setting that the log names, then start the app.",
    remedy: Mend,
    sure: "error reading config* | error loading config* | failed to load config* | error parsing config*
        | failed to parse config* | unable to parse config* | invalid config* | configuration error
        | config error | parse error on line | unknown option | unknown flag | unknown directive
        | unrecognized option | invalid settings | required envvar | environment variable .. not set
        | missing required | must be set | validate config | while parsing a
        | mapping values are not allowed",
    hints: "syntax error | parse error | invalid value | is not set | must be specified",
    over: "",
};

static CLOCK: Cause = Cause {
    says: "The machine's clock seems to be wrong.",
    next_step: "Correct the date and time, and turn on network time.",
    remedy: Mend,
    sure: "date and time are correct | clock is wrong | clock skew | from the future
        | too far in the future | clock .. out of sync | not yet valid",
    hints: "system clock | time offset",
    over: "",
};

static CERTIFICATE: Cause = Cause {
    says: "A certificate has expired or is not trusted.",
    next_step: "Renew the certificate, or give the app the current one. Check the machine's date too.",
    remedy: Mend,
    sure: "certificate has expired | certificate is valid for | unknown authority",
    hints: "certificate verify failed | self signed certificate | x509",
    over: "",
};

static PLATFORM: Cause = Cause {
    says: "This build of it cannot run on this machine.",
    next_step: "Install a build for this processor, or go back to the version that last worked.",
    remedy: Mend,
    sure: "exec format error | illegal instruction | sigill | error while loading shared
        | unsupported system page size | glibc .. not found",
    hints: "",
    over: "",
};

static TOR: Cause = Cause {
    says: "It cannot reach Tor.",
    next_step: "Get Tor running again. Keep the proxy setting, because without it the node's address is \
        exposed.",
    remedy: Mend,
    sure: "9050 failed | 9050 connect connection refused | 9051 connect connection refused
        | unable to connect to tor | tor .. not reachable",
    hints: "",
    over: "",
};

static DNS: Cause = Cause {
    says: "It cannot look up a host name.",
    next_step: "Check the name in the app's settings, that the service it names is running, and the node's \
        DNS setting.",
    remedy: Mend,
    sure: "",
    hints: "no such host | enotfound | eai again | name or service not known | failure in name resolution
        | could not resolve | could not translate host | name does not resolve | server misbehaving | host not found",
    over: "",
};

static MISSING_FILE: Cause = Cause {
    says: "A file or folder that it needs is missing.",
    next_step: "Check that the drive is mounted and that the path in the log exists.",
    remedy: Mend,
    sure: "cannot find module | no module named | command not found | no persistent volume | is a directory",
    hints: "no such file | enoent | file not found | directory not found | directory .. does not exist",
    over: "",
};

static MAINTENANCE: Cause = Cause {
    says: "It is in maintenance mode, and serves nobody until that is turned off.",
    next_step: "If an upgrade or a backup is under way, wait for it. Otherwise turn maintenance mode off.",
    remedy: Mend,
    sure: "is in maintenance mode",
    hints: "",
    over: "turned off maintenance mode | maintenance mode disabled",
};

static OPEN_FILES: Cause = Cause {
    says: "It has used up its open files, connections or workers.",
    next_step: "Restart it to release them. If this comes back, raise the limit that the log names.",
    remedy: Restart,
    sure: "too many open files | emfile | too many connections | too many clients | pool .. exhausted
        | queue pool limit | connection slots | timeout acquiring a connection | pool is probably full
        | reached max request workers | reached pm max children | queue reached .. maximum
        | maximum sessions .. reached | maximum .. connections reached | max number of clients
        | listen queue .. full",
    hints: "work queue depth exceeded",
    over: "",
};

static STALLED: Cause = Cause {
    says: "It got stuck, or gave up on something that was slow to answer.",
    next_step: "Restart it. If this comes back, check whether the disk or the processor is overloaded.",
    remedy: Restart,
    sure: "health check .. failed after | all goroutines are asleep | watchdog .. timeout | watchdog .. expired | not responding
        | unresponsive | is stuck | hung | event loop .. blocked | thread pool starvation | worker timeout
        | please restart the | needs to be restarted | restart is required",
    hints: "deadlock* | database is locked | stalled | deadline exceeded | timed out | timeout expired
        | lock wait timeout | no response",
    over: "",
};

static CRASHED: Cause = Cause {
    says: "It crashed on a fault in its own code.",
    next_step: "Start it again. If it crashes in the same way, look for an update and report the lines to \
        its makers.",
    remedy: Restart,
    sure: "segmentation | sigsegv | segfault | nil pointer dereference | concurrent map | double free
        | index out of range | bus error",
    hints: "core dumped | cuda error",
    over: "",
};

static LOST_LINK: Cause = Cause {
    says: "It lost its connection to a service or a device, and has not made a new one.",
    next_step: "Restart it, so that it connects again.",
    remedy: Restart,
    sure: "server has gone away | connection terminated unexpectedly | terminating connection due to
        | connection is in closed state | connection already closed
        | unable to receive .. eof | subscription .. lost
        | failed to initialize cuda | failed to initialize nvml",
    hints: "lost connection | connection lost | connection is closed | closed the connection unexpectedly",
    over: "",
};

pub static UNREACHABLE: Cause = Cause {
    says: "It cannot reach a service that it needs.",
    next_step: "Check that the service in the log is running, and that the app has its right address.",
    remedy: Mend,
    sure: "check your daemon is running",
    hints: "connection refused | econnrefused | no route to host | network is unreachable | ehostunreach
        | could not connect | unable to connect | cannot connect | cant connect | failed to connect",
    over: "connection restored | running normally | reconnected",
};
