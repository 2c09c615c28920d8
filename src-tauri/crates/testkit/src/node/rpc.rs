//! The RPC envelope, and the checks before a handler in the node's order: login, CSRF, rate limit, cache.

use std::time::{Duration, Instant};

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{RETRY_AFTER, SET_COOKIE};
use axum::response::{AppendHeaders, IntoResponse, Response};
use serde_json::json;

use super::methods::{self, Access, Answer, Call};
use super::{Received, State};
use crate::watched::Watched;

const STATS_CACHE: Duration = Duration::from_secs(5);
const MAX_ERROR_BYTES: usize = 200;
const GENERIC_ERROR: &str = "Operation failed. Check server logs for details.";
const SURVIVING_PREFIXES: [&str; 24] = [
    "Invalid",
    "Missing",
    "Not found",
    "Already exists",
    "Rate limit",
    "Unauthorized",
    "Forbidden",
    "Not supported",
    "Requires",
    "Password",
    "PASSWORD_REQUIRED",
    "Incorrect",
    "Session",
    "Update",
    "Container",
    "Image",
    "Unknown method",
    "Failed to start",
    "Failed to pull",
    "Failed to connect to peer",
    "LND requires",
    "Insufficient balance",
    "Mesh service not running",
    "Tor address not available",
];

pub fn answer(node: &Watched<State>, state: &mut State, request: &Received) -> Response {
    let Some(name) = request.method.as_deref() else {
        return (StatusCode::BAD_REQUEST, "Invalid request").into_response();
    };
    let session = request.cookie("session").unwrap_or_default().to_owned();
    let mut call = Call { node, state, params: &request.params, session, cookies: Vec::new() };
    let response = dispatch(name, &mut call, request);
    (AppendHeaders(call.cookies.into_iter().map(|cookie| (SET_COOKIE, cookie))), response).into_response()
}

pub fn envelope(answer: Answer) -> Response {
    match answer {
        Ok(result) => Json(json!({ "result": result, "error": null })).into_response(),
        Err(message) => failure(StatusCode::OK, -1, &sanitise(&message)),
    }
}

pub fn refusal(status: StatusCode, message: &str) -> Response {
    failure(status, status.as_u16().into(), message)
}

pub fn rate_limited() -> Response {
    let refusal = refusal(StatusCode::TOO_MANY_REQUESTS, "Rate limit exceeded. Try again later.");
    ([(RETRY_AFTER, "60")], refusal).into_response()
}

fn dispatch(name: &str, call: &mut Call, request: &Received) -> Response {
    let method = methods::find(name).filter(|_| !call.state.faults.removed_methods.contains(name));
    if let Some(refusal) = turn_away(method.map_or(Access::Full, |method| method.access), call, request) {
        return refusal;
    }
    if name == "auth.login" && call.state.account.login_limited() {
        return rate_limited();
    }
    if name == "system.stats" {
        match call.state.stats_cached_at {
            // A cached reply sets no cookies, even if `remember` has just made a session.
            Some(at) if at.elapsed() < STATS_CACHE => call.cookies.clear(),
            _ => call.state.stats_cached_at = Some(Instant::now()),
        }
    }
    call.state.journal.writes_run.extend(request.as_write());
    envelope(method.map_or_else(|| Err(format!("Unknown method: {name}")), |method| (method.run)(call)))
}

fn turn_away(access: Access, call: &mut Call, request: &Received) -> Option<Response> {
    let account = &mut call.state.account;
    if access == Access::Open {
        return None;
    }
    if !account.use_session(&call.session) {
        if !request.cookie("remember").is_some_and(|cookie| account.remembers(cookie)) {
            return Some(refusal(StatusCode::UNAUTHORIZED, "Unauthorized"));
        }
        call.session = account.open_session(&mut call.cookies);
        return None;
    }
    if access == Access::Full
        && request.headers.get("x-csrf-token") != Some(&account.csrf_token(&call.session))
    {
        if !account.bare_csrf_refusals {
            call.cookies.push(account.csrf_cookie(&call.session));
        }
        return Some(refusal(StatusCode::FORBIDDEN, "CSRF token missing or invalid"));
    }
    None
}

fn failure(status: StatusCode, code: i32, message: &str) -> Response {
    let body = json!({ "result": null, "error": { "code": code, "message": message, "data": null } });
    (status, Json(body)).into_response()
}

fn sanitise(message: &str) -> String {
    if !SURVIVING_PREFIXES.iter().any(|prefix| message.starts_with(prefix)) {
        return GENERIC_ERROR.to_owned();
    }
    let message = message
        .replace("/var/lib/archipelago/", "[data]/")
        .replace("/usr/local/bin/", "[bin]/")
        .replace("/etc/archipelago/", "[config]/");
    if message.len() <= MAX_ERROR_BYTES {
        return message;
    }
    format!("{}...", &message[..message.floor_char_boundary(MAX_ERROR_BYTES)])
}
