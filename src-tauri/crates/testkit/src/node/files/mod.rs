//! The File Browser app, behind the node's nginx.

mod sample;

use std::collections::{BTreeMap, BTreeSet};

use axum::Json;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_RANGE, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use jiff::{SignedDuration, Timestamp};
use percent_encoding::percent_decode_str;
use serde_json::{Value, json};

use super::fault::nginx_page;
use super::methods::{Answer, Call, Method, read};
use super::{Received, SimNode, State, random_hex_64};

const APP: &str = "filebrowser";

pub(super) const METHODS: &[Method] = &[read("app.filebrowser-token", issue_token)];

pub(super) const PLANTED: &[&str] = &[sample::ROUTER_PASSWORD];

pub struct SimFiles {
    /// By path, with no leading slash.
    files: BTreeMap<String, Bytes>,
    /// Paths that are listed as symbolic links, and followed like any other.
    links: BTreeSet<String>,
    token: Option<String>,
    search_in_lines: bool,
    made: Timestamp,
}

impl Default for SimFiles {
    fn default() -> Self {
        Self {
            files: sample::files(),
            links: BTreeSet::new(),
            token: None,
            search_in_lines: true,
            made: Timestamp::now(),
        }
    }
}

impl SimNode {
    /// Zeros, which take no memory however many they are.
    pub fn put_blank_file(&self, path: &str, length: usize) {
        self.state.edit(|state| state.files.files.insert(path.to_owned(), vec![0; length].into()));
    }

    /// Its folders come with it.
    pub fn put_file(&self, path: &str, content: impl AsRef<[u8]>) {
        self.state.edit(|state| {
            state.files.files.insert(path.to_owned(), Bytes::copy_from_slice(content.as_ref()))
        });
    }

    pub fn remove_file(&self, path: &str) {
        self.state.edit(|state| state.files.files.remove(path));
    }

    pub fn mark_as_link(&self, path: &str) {
        self.state.edit(|state| state.files.links.insert(path.to_owned()));
    }

    pub fn expire_file_token(&self) {
        self.state.edit(|state| state.files.token = None);
    }

    /// Answers a search with one JSON array, as older versions do.
    pub fn search_files_in_one_array(&self) {
        self.state.edit(|state| state.files.search_in_lines = false);
    }
}

/// `None` for a path that is not served here, as none is while the app is not installed.
pub(super) fn route(state: &mut State, request: &Received, _signed_in: bool) -> Option<Response> {
    let route = decoded(request.target().strip_prefix("/app/filebrowser/api/")?);
    let (verb, path) = route.split_once('/').unwrap_or((&route, ""));
    let (files, path) = (&state.files, path.trim_matches('/'));
    if !state.app(APP)?.running {
        return Some(nginx_page(StatusCode::BAD_GATEWAY));
    }
    if path.split('/').any(|name| name == "..") {
        return Some(nginx_page(StatusCode::FORBIDDEN));
    }
    if files.token.is_none() || request.headers.get("x-auth") != files.token.as_ref() {
        return Some(refusal(StatusCode::UNAUTHORIZED));
    }
    let reply = match verb {
        "resources" => files.listing(path),
        "raw" => files.raw(path, request),
        "search" => request.path.split_once("?query=").map(|(_, query)| files.search(&decoded(query))),
        _ => None,
    };
    Some(reply.unwrap_or_else(|| refusal(StatusCode::NOT_FOUND)))
}

/// Shaped like nothing that a scrubber knows, so only a client that remembers it can hide it.
fn issue_token(call: &mut Call) -> Answer {
    if !call.state.app(APP).is_some_and(|app| app.running) {
        return Err("error sending request: connection refused".to_owned());
    }
    let token = call.state.files.token.get_or_insert_with(|| format!("fb{}", &random_hex_64()[..18])).clone();
    call.state.account.issued.push(token.clone());
    Ok(json!({ "token": token }))
}

impl SimFiles {
    /// Every path, with its size if it is a file.
    fn tree(&self) -> BTreeMap<&str, Option<usize>> {
        let folders =
            self.files.keys().flat_map(|path| path.match_indices('/').map(|(end, _)| (&path[..end], None)));
        folders.chain(self.files.iter().map(|(path, content)| (path.as_str(), Some(content.len())))).collect()
    }

    fn listing(&self, folder: &str) -> Option<Response> {
        let item = |(path, size): (&str, Option<usize>)| {
            let (parent, name) = split(path);
            let age = SignedDuration::from_hours(path.bytes().map(i64::from).sum::<i64>() % 900);
            (parent == folder).then(|| {
                json!({
                    "name": name, "path": format!("/{path}"), "size": size.unwrap_or(4096),
                    "modified": (self.made - age).to_string(), "isDir": size.is_none(),
                    "isSymlink": self.links.contains(path), "type": "", "extension": "",
                })
            })
        };
        let items: Vec<_> = self.tree().into_iter().filter_map(item).collect();
        let folders = items.iter().filter(|item| item["isDir"] == true).count();
        let listing = json!({
            "items": items, "numDirs": folders, "numFiles": items.len() - folders,
            "sorting": { "by": "name", "asc": true },
        });
        (!items.is_empty()).then(|| Json(listing).into_response())
    }

    fn raw(&self, path: &str, request: &Received) -> Option<Response> {
        let media_type =
            if path.ends_with(".html") { "text/html; charset=utf-8" } else { "application/octet-stream" };
        Some(([(CONTENT_TYPE, media_type)], ranged(self.files.get(path)?, request)).into_response())
    }

    /// Any one word is enough for a match.
    fn search(&self, query: &str) -> Response {
        let query = query.to_lowercase();
        let fits = |path: &str| query.split(' ').any(|word| split(path).1.to_lowercase().contains(word));
        let found = self.tree().into_iter().filter(|(path, _)| fits(path));
        let records = found.map(|(path, size)| json!({ "dir": size.is_none(), "path": path }));
        if self.search_in_lines {
            records.fold("\n".to_owned(), |lines, record| format!("{lines}{record}\n\n")).into_response()
        } else {
            Json(Value::from_iter(records)).into_response()
        }
    }
}

/// The part that a `bytes=a-b` header asks for, or with none the whole.
pub(super) fn ranged(content: &Bytes, request: &Received) -> Response {
    let range = request.headers.get("range").and_then(|range| range.strip_prefix("bytes=")?.split_once('-'));
    let Some((Ok(first), last)) = range.map(|(first, last)| (first.parse::<usize>(), last)) else {
        return content.clone().into_response();
    };
    if first >= content.len() {
        return refusal(StatusCode::RANGE_NOT_SATISFIABLE);
    }
    let last = last.parse().unwrap_or(usize::MAX).min(content.len() - 1);
    let place = [(CONTENT_RANGE, format!("bytes {first}-{last}/{}", content.len()))];
    (StatusCode::PARTIAL_CONTENT, place, content.slice(first..=last)).into_response()
}

fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn refusal(status: StatusCode) -> Response {
    (status, format!("{status}\n")).into_response()
}
