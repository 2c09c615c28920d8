//! How programs in general write about trouble. Nothing here names a cause or an app.

use std::sync::LazyLock;

use crate::phrases::Phrases;

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// Something went wrong.
    Failure,
    /// How it went wrong.
    Reason,
    /// The program cannot go on.
    Grave,
    /// Long work, or waiting for something else.
    Delay,
    /// Trouble with one visitor, peer or file, which a working app logs all day.
    Passing,
    /// Says that it ends, not why.
    Ending,
    Beginning,
    /// Points elsewhere for the reason.
    Filler,
}

pub static CUES: LazyLock<Phrases<Cue>> = LazyLock::new(|| {
    Phrases::new([
        (
            "error | errors | err | errno | fail* | exception | unable | cannot | cant | could not | couldnt
            | can not | problem | unsuccessful | wont | trouble",
            Cue::Failure,
        ),
        (
            "no | not | never | doesnt | isnt | didnt | invalid | missing | unknown | unexpected* | unsupported
            | unrecogni* | undefined | illegal | incorrect | incompatible | inconsisten* | insufficient
            | incomplete | wrong | bad | broken | malformed | mismatch* | conflict* | denied | refus* | reject*
            | forbidden | unauthori* | unavailable | unreachable | expired | exceed* | exhausted | too | must
            | require* | expected | already | duplicate | violat* | stale | lost | empty | truncated | overflow*
            | timeout | timed out | out of | limit | killed | died | dead | disabled | removed | banned | blocked
            | only | outdated | obsolete | differ* | instead | but | because | caused by | due to | please
            | make sure | suspended | revoked | damaged | full | behind | low | locked | null | nil | reached | blocking | disabling",
            Cue::Reason,
        ),
        (
            "fatal | panic* | critical | abort* | assert* | crash* | unrecoverable | irrecoverabl* | uncaught
            | giving up | gave up | refusing to | core dumped | segmentation | sigsegv | sigill | sigabrt | sigbus
            | sigkill | illegal instruction | cannot continue | cant start | cannot start | will not start
            | unable to start | failed to start | unable to create | shutting down because | shutting down due",
            Cue::Grave,
        ),
        (
            "waiting | wait | in progress | may take | might take | can take | will take | be patient | eta
            | remaining | still | retrying | paused | pausing | until | resuming | percent | progress",
            Cue::Delay,
        ),
        (
            "broken pipe | reset by peer | econnreset | epipe | canceled | cancelled | client closed | client denied
            | client disconnected | closed the connection | prematurely closed | peer | peers | websocket
            | web socket | ws | version check | check for update* | update check | latest version | new version
            | 404 | 429 | too many requests | rate limit* | login failed | failed login | invalid user
            | password is incorrect | invalid authentication | deprecat* | favicon | icon | thumbnail | exif
            | subtitle* | avatar | handshake | ignor* | skipping | falling back | fallback | captcha | htlc
            | price | telemetry | slow | taking over | took longer | socks* | gossip | robots",
            Cue::Passing,
        ),
        (
            "shutdown | shutting down | shut down | stopping | stopped | thread exit | thread interrupt | exiting
            | exited | exit code | exit status | terminat* | closing | disposing | goodbye | bye | sigterm | sigint
            | cleaning up | flushing | dumped mempool",
            Cue::Ending,
        ),
        (
            "starting | started | listening | initiali* | version | loaded | using | booting | configuring
            | opening | opened | successful* | succeeded | complete* | established | ready | done",
            Cue::Beginning,
        ),
        (
            "traceback | stack trace | stacktrace | backtrace | during handling of | above exception | for details
            | for more | to get more | see above | report this | please report | complete log | end of inner
            | end of stack | terminated abnormally | node js",
            Cue::Filler,
        ),
    ])
});
