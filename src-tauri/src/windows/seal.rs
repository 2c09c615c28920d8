//! Keeps a page inside its window. The content security policy covers what a page loads; this
//! covers the ways out that no such policy governs.

use std::{io, net::Ipv4Addr};

use tauri::{
    AppHandle, Manager, Url,
    http::{HeaderMap, header::CONTENT_SECURITY_POLICY},
    webview::{NewWindowResponse, PermissionResponse},
};
use tokio::net::TcpSocket;

use super::{Builder, Kind};

/// A loopback port that refuses every connection, and that nothing else can take while it is held.
/// As the webviews' proxy it stops whatever slips past the policy. The app's own pages and commands
/// do not travel over the network.
pub struct DeadEnd {
    url: Url,
    _bound: TcpSocket,
}

impl DeadEnd {
    pub fn reserve() -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        let url = Url::parse(&format!("http://{}", socket.local_addr()?)).map_err(io::Error::other)?;
        Ok(Self { url, _bound: socket })
    }
}

pub(super) fn apply<'a>(builder: Builder<'a>, app: &AppHandle, kind: Kind) -> Builder<'a> {
    let (builder, origin) = match app.config().build.dev_url.clone().filter(|_| tauri::is_dev()) {
        Some(vite) => (builder, vite),
        None => (builder.proxy_url(app.state::<DeadEnd>().url.clone()), bundled_origin()),
    };
    builder
        .on_navigation(move |url| is_own_page(url, &origin, kind))
        .on_web_resource_request(|request, response| {
            let_terminal_style_itself(request.uri().path(), response.headers_mut())
        })
        .on_new_window(|_, _| NewWindowResponse::Deny)
        .on_download(|_, _| false)
        .on_permission_request(|_, _| PermissionResponse::Deny)
        .general_autofill_enabled(false)
        .devtools(tauri::is_dev())
}

/// xterm.js writes its own style sheets. This goes by the page, because on Linux the first window's
/// handler serves them all.
fn let_terminal_style_itself(path: &str, headers: &mut HeaderMap) {
    if path == "/terminal.html"
        && let Some(policy) = headers.get_mut(CONTENT_SECURITY_POLICY)
        && let Ok(strict) = policy.to_str()
        && let Ok(wider) = strict.replace("style-src ", "style-src 'unsafe-inline' ").parse()
    {
        *policy = wider;
    }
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
