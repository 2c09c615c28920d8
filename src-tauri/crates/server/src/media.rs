//! Serves the core's media handles on loopback, with Range.
//!
//! Its port is also the webviews' proxy, so every request that a page gets past its content security
//! policy ends here. It forwards nothing: until media is first used it does not even listen.

use std::{io, net::Ipv4Addr, ops::Range};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{HeaderMap, Method, StatusCode, header::*},
    response::{IntoResponse, Response},
};
use skerry_core::Core;
use skerry_protocol::{ErrorCode, Problem, Reply};
use tokio::net::TcpSocket;
use tokio_util::sync::CancellationToken;

use crate::http;

const BACKLOG: u32 = 128;

/// Bound, so that nothing else can take it.
pub struct MediaPort {
    socket: TcpSocket,
    host: String,
}

impl MediaPort {
    /// Needs no runtime.
    pub fn reserve() -> io::Result<Self> {
        let socket = TcpSocket::new_v4()?;
        socket.bind((Ipv4Addr::LOCALHOST, 0).into())?;
        Ok(Self { host: socket.local_addr()?.to_string(), socket })
    }

    pub fn origin(&self) -> String {
        format!("http://{}", self.host)
    }

    pub fn give_to(self, core: &Core) {
        core.host_media(move |core| {
            let origin = self.origin();
            let listener = self.socket.listen(BACKLOG).map_err(|error| {
                Problem::new(ErrorCode::Desktop, format!("Media cannot be served ({error}). Restart Skerry."))
            })?;
            let routes = Router::new().fallback(answer).with_state((core, self.host));
            tokio::spawn(http::serve(listener, routes, CancellationToken::new()));
            Ok(origin)
        });
    }
}

async fn answer(State((core, host)): State<(Core, String)>, request: Request) -> Response {
    let (request, _) = request.into_parts();
    // A web page can reach loopback under a name of its own, and a proxy is asked for any host.
    let is_own = request.headers.get_all(HOST).iter().eq([&host])
        && request.uri.authority().is_none_or(|named| *named == *host);
    if !is_own || !matches!(request.method, Method::GET | Method::HEAD) {
        return (StatusCode::FORBIDDEN, [(CONNECTION, "close")]).into_response();
    }
    let served = serve(&core, request.uri.path().trim_start_matches('/'), &request.headers).await;
    let response = served.unwrap_or_else(|problem| match problem.code {
        ErrorCode::NotFound | ErrorCode::Closed => StatusCode::NOT_FOUND.into_response(),
        _ => StatusCode::BAD_GATEWAY.into_response(),
    });
    let always = [
        // The handle is the credential, and Web Audio reads only what allows this.
        (ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (CACHE_CONTROL, "no-store"),
        (CONTENT_SECURITY_POLICY, "default-src 'none'; sandbox"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (always, response).into_response()
}

async fn serve(core: &Core, handle: &str, headers: &HeaderMap) -> Reply<Response> {
    let media = core.open_media(handle).await?;
    let size = media.size();
    let (status, range, place) = match asked_range(headers, size) {
        None => (StatusCode::OK, 0..size, None),
        Some(None) => {
            let place = [(CONTENT_RANGE, format!("bytes */{size}"))];
            return Ok((StatusCode::RANGE_NOT_SATISFIABLE, place).into_response());
        }
        Some(Some(range)) => {
            let place = [(CONTENT_RANGE, format!("bytes {}-{}/{size}", range.start, range.end - 1))];
            (StatusCode::PARTIAL_CONTENT, range, Some(place))
        }
    };
    let about = [(CONTENT_TYPE, media.media_type()), (ACCEPT_RANGES, "bytes")];
    let length = [(CONTENT_LENGTH, range.end - range.start)];
    Ok((status, about, length, place, Body::from_stream(media.read(range).await?)).into_response())
}

/// `None` for a header that is absent, malformed or asks for several parts, all of which get the
/// whole. `Some(None)` for a range outside the file.
fn asked_range(headers: &HeaderMap, size: u64) -> Option<Option<Range<u64>>> {
    let ranges = http_range_header::parse_range_header(headers.get(RANGE)?.to_str().ok()?).ok()?;
    (ranges.len() == 1).then(|| {
        let range = ranges.validate(size).ok()?.into_iter().next()?;
        Some(*range.start()..range.end() + 1)
    })
}
