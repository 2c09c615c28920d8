//! `proxy`

use clap::Subcommand;
use serde_json::json;
use skerry_protocol::{Manage, Reply};

use super::Context;
use crate::readable::Line;

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ProxyCommand {
    /// Send all that leaves this computer through a proxy
    Set {
        /// Such as socks5://127.0.0.1:9050 or http://127.0.0.1:3128
        url: String,
    },
    /// Connect directly again
    Off,
}

pub async fn run(context: &Context<'_>, command: Option<ProxyCommand>) -> Reply<()> {
    let proxy = match command {
        None => context.core.proxy().await?,
        Some(command) => {
            context.expect_confirmation();
            let url = if let ProxyCommand::Set { url } = command { Some(url) } else { None };
            context.core.set_proxy(url).await?
        }
    };
    context.out.result(&json!({ "proxy": proxy }), || {
        vec![Line::new(&match &proxy {
            Some(proxy) => format!(
                "All that leaves this computer goes through {proxy}, but for nodes on your own network."
            ),
            None => "No proxy is set, so Skerry connects directly.".to_owned(),
        })]
    });
    Ok(())
}
