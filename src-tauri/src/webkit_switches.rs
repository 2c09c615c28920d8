//! Tunes WebKitGTK where only its environment can. The benchmarks' empty window shares this file,
//! so that it draws and runs scripts alike.

use std::{env, path::Path};

/// With no graphics device, WebKit would emulate one, which costs about 70 MiB and makes every
/// frame slower than drawing it directly.
const WITHOUT_A_GPU: &[(&str, &str)] = &[("WEBKIT_DISABLE_COMPOSITING_MODE", "1")];

/// JavaScriptCore compiles a function after some 30 calls, which mounting a page is enough for, and
/// that costs about 10 MiB for good. A point is one turn of a loop, so what is really hot, such as
/// a terminal's parser, is still compiled within milliseconds.
const COMPILING_ONLY_HOT_CODE: &[(&str, &str)] =
    &[("JSC_thresholdForJITAfterWarmUp", "200000"), ("JSC_thresholdForJITSoon", "40000")];

/// Call it first in `main`. A switch that the owner has set stays as it is.
pub fn set() {
    let has_gpu = ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| Path::new(path).exists());
    for (name, value) in COMPILING_ONLY_HOT_CODE.iter().chain(if has_gpu { &[] } else { WITHOUT_A_GPU }) {
        if cfg!(target_os = "linux") && env::var_os(name).is_none() {
            #[expect(unsafe_code, reason = "WebKit reads these before any view, and so any setting, exists")]
            // SAFETY: no other thread has started yet.
            unsafe {
                env::set_var(name, value);
            }
        }
    }
}
