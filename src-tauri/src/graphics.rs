//! Chooses how WebKit draws. The benchmarks' empty window shares this file, so that it draws alike.

/// With no graphics device, WebKitGTK would emulate one, which costs about 70 MiB and makes every
/// frame slower than drawing it directly. Call it first in `main`.
pub fn avoid_emulating_a_gpu() {
    const SWITCH: &str = "WEBKIT_DISABLE_COMPOSITING_MODE";
    let has_device =
        ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists());
    if cfg!(target_os = "linux") && !has_device && std::env::var_os(SWITCH).is_none() {
        #[expect(unsafe_code, reason = "WebKit reads this before any view, and so any setting, exists")]
        // SAFETY: no other thread has started yet.
        unsafe {
            std::env::set_var(SWITCH, "1");
        }
    }
}
