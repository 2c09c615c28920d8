//! Keeps a page inside its window. The content security policy covers what a page loads; this
//! covers the ways out that no such policy governs.

use tauri::{
    AppHandle, Manager, Url,
    http::{HeaderMap, header::CONTENT_SECURITY_POLICY},
    webview::{NewWindowResponse, PermissionResponse},
};

use super::{Builder, Kind};

/// Of the media port, the one address that a page may reach. That port is also the webviews' proxy,
/// and forwards nothing, so it stops whatever slips past the policy. The app's own pages and commands
/// do not travel over the network.
pub struct MediaOrigin(pub String);

pub(super) fn apply<'a>(builder: Builder<'a>, app: &AppHandle, kind: Kind) -> Builder<'a> {
    let media = app.state::<MediaOrigin>().0.clone();
    let (builder, origin) = match app.config().build.dev_url.clone().filter(|_| tauri::is_dev()) {
        Some(vite) => (builder, vite),
        None => (builder.proxy_url(media.parse().expect("the origin is a URL")), bundled_origin()),
    };
    builder
        .on_navigation(move |url| is_own_page(url, &origin, kind))
        .on_web_resource_request(move |request, response| {
            widen_policy(request.uri().path(), response.headers_mut(), &media)
        })
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .on_permission_request(|_, _| PermissionResponse::Deny)
        .general_autofill_enabled(false)
        .devtools(tauri::is_dev())
}

/// This goes by the page, because on Linux the first window's handler serves them all.
fn widen_policy(path: &str, headers: &mut HeaderMap, media: &str) {
    let Some(policy) = headers.get_mut(CONTENT_SECURITY_POLICY) else { return };
    let Ok(strict) = policy.to_str() else { return };
    let wider = match path {
        "/chat.html" => strict.replace("img-src ", &format!("media-src {media}; img-src {media} ")),
        // xterm.js writes its own style sheets.
        "/terminal.html" => strict.replace("style-src ", "style-src 'unsafe-inline' "),
        _ => return,
    };
    *policy = wider.parse().expect("only plain text was added");
}

fn bundled_origin() -> Url {
    let origin = if cfg!(windows) { "http://tauri.localhost" } else { "tauri://localhost" };
    Url::parse(origin).expect("the origin is a URL")
}

fn is_own_page(url: &Url, origin: &Url, kind: Kind) -> bool {
    let mut page = url.clone();
    page.set_fragment(None);
    origin.join(&format!("/{}.html", kind.label())) == Ok(page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_may_go_only_to_its_own_page() {
        let origin = Url::parse("tauri://localhost").unwrap();
        let allowed = |url| is_own_page(&Url::parse(url).unwrap(), &origin, Kind::Chat);

        assert!(allowed("tauri://localhost/chat.html"));
        assert!(allowed("tauri://localhost/chat.html#apps"));
        for url in [
            "tauri://localhost/confirm.html",
            "tauri://localhost/chat.html/../settings.html",
            "tauri://localhost/chat.html?note=1",
            "tauri://elsewhere/chat.html",
            "http://localhost/chat.html",
            "file:///chat.html",
            "blob:tauri://localhost/chat.html",
            "data:text/html,chat.html",
            "about:blank",
        ] {
            assert!(!allowed(url), "{url}");
        }
    }
}
