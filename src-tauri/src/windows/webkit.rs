//! The part of the seal that only WebKitGTK's own API can set.

use std::{cell::OnceCell, ffi::CStr};

use webkit2gtk::{
    ColorChooserRequestExt, ContextMenuAction, ContextMenuExt, ContextMenuItemExt, FileChooserRequestExt,
    Settings, SettingsExt, WebProcessTerminationReason, WebView, WebViewExt, glib::prelude::ObjectType,
};
use webkit2gtk_sys as ffi;

use super::{Builder, Kind};

/// They reach the network although the content security policy forbids every address. A name
/// look-up alone can carry data out, and does not go through the proxy.
const UNGOVERNED: &[&str] = &["LinkDNSPrefetch", "LinkPreconnect", "LinkPreconnectEarlyHints"];

/// All windows have one origin, so these would join a trusted window to `chat`.
const SHARED: &[&str] = &[
    "BroadcastChannel",
    "CacheAPI",
    "IndexedDBAPI",
    "LocalStorage",
    "ServiceWorkers",
    "SharedWorker",
    "WebLocksAPI",
];

thread_local! {
    static CHAT_VIEW: OnceCell<WebView> = const { OnceCell::new() };
}

/// A web process of its own would cost far more than the page. Only for a window as little trusted.
pub fn sharing_the_chats_process(builder: Builder<'_>) -> Builder<'_> {
    match CHAT_VIEW.with(|view| view.get().cloned()) {
        Some(view) => builder.with_related_view(view),
        None => builder,
    }
}

pub fn seal(view: &WebView, kind: Kind) {
    let settings = WebViewExt::settings(view).expect("a web view always has settings");
    settings.set_enable_webrtc(false);
    settings.set_enable_media_stream(false);
    settings.set_enable_webgl(false);
    // A page that filled the screen could draw a confirmation window of its own.
    settings.set_enable_fullscreen(false);
    switch_off(&settings, UNGOVERNED);
    match kind {
        Kind::Chat => CHAT_VIEW.with(|chat| drop(chat.set(view.clone()))),
        Kind::Quick => {}
        _ => switch_off(&settings, SHARED),
    }

    // Returning true says that the request is dealt with, so no native dialog appears.
    view.connect_script_dialog(|_, _| true);
    view.connect_print(|_, _| true);
    view.connect_run_file_chooser(|_, request| {
        request.cancel();
        true
    });
    view.connect_run_color_chooser(|_, request| {
        request.cancel();
        true
    });
    view.connect_context_menu(|_, menu, _, _| {
        for item in menu.items().iter().filter(|item| !is_for_editing(item.stock_action())) {
            menu.remove(item);
        }
        menu.n_items() == 0
    });

    // A page keeps nothing that the core does not have, so a reload loses nothing.
    view.connect_web_process_terminated(|view, reason| {
        tracing::error!(?reason, "a window's web process ended");
        if reason != WebProcessTerminationReason::TerminatedByApi {
            view.reload();
        }
    });
}

fn is_for_editing(action: ContextMenuAction) -> bool {
    use ContextMenuAction::{Copy, Cut, Delete, InsertEmoji, Paste, SelectAll};
    matches!(action, Copy | Cut | Delete | InsertEmoji | Paste | SelectAll)
}

#[expect(unsafe_code, reason = "the safe bindings leave out WebKit's list of features")]
fn switch_off(settings: &Settings, names: &[&str]) {
    // SAFETY: the list is ours until it is released, it owns each feature and its name, and no
    // index passes its length. `settings` is borrowed, so it is alive.
    unsafe {
        let features = ffi::webkit_settings_get_all_features();
        for index in 0..ffi::webkit_feature_list_get_length(features) {
            let feature = ffi::webkit_feature_list_get(features, index);
            let name = CStr::from_ptr(ffi::webkit_feature_get_identifier(feature));
            if name.to_str().is_ok_and(|name| names.contains(&name)) {
                ffi::webkit_settings_set_feature_enabled(settings.as_ptr(), feature, false.into());
            }
        }
        ffi::webkit_feature_list_unref(features);
    }
}
