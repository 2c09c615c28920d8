//! What every request passes first: its Host, its Origin, its token, then the size of its body.

use std::{sync::Arc, time::Duration};

use axum::{
    body::{Body, Bytes, HttpBody, to_bytes},
    extract::{Request, State},
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{AUTHORIZATION, CACHE_CONTROL, HOST, ORIGIN, X_CONTENT_TYPE_OPTIONS},
    },
    middleware::Next,
    response::Response,
};
use skerry_protocol::{Entered, ErrorCode, Problem};

use super::{Refusal, Site};
use crate::{MAX_BODY_BYTES, gateway::Bearer};

const OWN_HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
const BODY_DEADLINE: Duration = Duration::from_secs(10);

pub(super) async fn admit(
    State(site): State<Arc<Site>>,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    let (mut parts, body) = request.into_parts();
    check_addressing(&parts.headers, site.port)?;
    let bearer = Bearer { gateway: site.gateway.clone(), token: token_in(&parts.headers)? };
    bearer.check().await?;
    parts.extensions.insert(bearer);
    let request = Request::from_parts(parts, read(body).await?.into());

    let answered = site.stop.run_until_cancelled(next.run(request)).await;
    let mut response = answered.ok_or_else(|| {
        let message =
            "The API has stopped. A change that was approved may still have been made: see the activity log.";
        Problem::new(ErrorCode::Cancelled, message)
    })?;
    response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

/// A web page can reach loopback, under its own name too once that resolves here, but it can forge neither header.
fn check_addressing(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let forbidden = |message| Refusal(StatusCode::FORBIDDEN, Problem::new(ErrorCode::Invalid, message));
    // With any port, which a tunnel may change.
    let is_own_host = |host: &HeaderValue| {
        let host = host.to_str().unwrap_or_default();
        let name = host
            .split_once(':')
            .filter(|(_, port)| port.parse::<u16>().is_ok())
            .map_or(host, |(name, _)| name);
        OWN_HOSTS.iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    if !headers.contains_key(HOST) || !headers.get_all(HOST).iter().all(is_own_host) {
        return Err(forbidden(
            "Skerry answers only to 127.0.0.1 and localhost. Use one of those as the host.",
        ));
    }
    let is_own_origin =
        |origin: &HeaderValue| OWN_HOSTS.iter().any(|own| *origin == format!("http://{own}:{port}"));
    if !headers.get_all(ORIGIN).iter().all(is_own_origin) {
        return Err(forbidden("A web page cannot call Skerry. Call it from a program, with no Origin."));
    }
    Ok(())
}

fn token_in(headers: &HeaderMap) -> Result<Entered, Problem> {
    let given = headers.get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    match given {
        Some((scheme, token)) if scheme.eq_ignore_ascii_case("bearer") => Ok(Entered::new(token.trim())),
        _ => Err(Problem::new(
            ErrorCode::BadToken,
            "Send the header `Authorization: Bearer TOKEN`. Make a token with `skerry token create`.",
        )),
    }
}

async fn read(body: Body) -> Result<Bytes, Refusal> {
    let too_large = || {
        let message = format!("A request's body can be {} KiB at most. Send less.", MAX_BODY_BYTES / 1024);
        Refusal::from(Problem::new(ErrorCode::Limit, message))
    };
    if body.size_hint().lower() > MAX_BODY_BYTES as u64 {
        return Err(too_large());
    }
    match tokio::time::timeout(BODY_DEADLINE, to_bytes(body, MAX_BODY_BYTES)).await {
        Ok(read) => read.map_err(|_| too_large()),
        Err(_) => {
            let message =
                format!("The body did not arrive within {BODY_DEADLINE:?}. Send the request again.");
            Err(Refusal(StatusCode::REQUEST_TIMEOUT, Problem::new(ErrorCode::Limit, message)))
        }
    }
}
