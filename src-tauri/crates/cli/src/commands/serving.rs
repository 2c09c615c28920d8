//! `serve` and `mcp`. They outlast any one desktop, so they look for it anew at each request.

use serde_json::json;
use skerry_core::{Config, Host};
use skerry_protocol::{Entered, ErrorCode, Problem, Reply};
use skerry_server::{Gateway, http, mcp};

use crate::{
    exit::Exit,
    output::Output,
    readable::{Ink, Line},
    terminal::Interrupts,
};

pub async fn serve(port: u16, out: &Output) -> Reply<Exit> {
    until_interrupted(async |gateway| {
        let listening = http::listen(gateway, port).await?;
        let url = listening.url();
        out.sentence(&json!({ "url": url }), &format!("Listening on {url}"));
        let note = "MCP is at /mcp. Writes are declined unless the desktop app is running. Stop with Ctrl-C.";
        out.note(Line::inked(note, Ink::Dim));
        std::future::pending().await
    })
    .await
}

pub async fn mcp() -> Reply<Exit> {
    let token =
        std::env::var("SKERRY_TOKEN").ok().filter(|token| !token.trim().is_empty()).ok_or_else(|| {
            Problem::new(
                ErrorCode::BadToken,
                "Set SKERRY_TOKEN to a token. Make one with `skerry token create`.",
            )
        })?;
    until_interrupted(async |gateway| mcp::serve_stdio(gateway, Entered::new(token.trim())).await).await
}

async fn until_interrupted(serve: impl AsyncFnOnce(Gateway) -> Reply<()>) -> Reply<Exit> {
    let (gateway, mut interrupts) =
        (Gateway::joining(Config::from_env(Host::CommandLine)?), Interrupts::listen());
    let served = tokio::select! {
        served = serve(gateway.clone()) => served,
        () = interrupts.next() => Ok(()),
    };
    gateway.close().await;
    served.map(|()| Exit::Ok)
}
