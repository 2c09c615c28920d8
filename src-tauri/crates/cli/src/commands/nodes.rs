//! `node ...`

use skerry_protocol::{Access, Everyday, Link, Manage, NodeDetails, Reply};

use super::{Context, sign_in::SignIn, trust};
use crate::{
    args::NodeCommand,
    readable::{Ink, Line, table_with_header},
};

pub async fn run(context: &Context<'_>, command: NodeCommand) -> Reply<()> {
    let Context { core, out, .. } = context;
    match command {
        NodeCommand::Add { name, url, credentials, allow_http } => {
            let add =
                async |login, allow_http| core.add_node(name.clone(), url.clone(), login, allow_http).await;
            let node = SignIn::begin(out, credentials).await?.attempt(allow_http, add).await?;
            out.result(&node, || added(&node));
        }
        NodeCommand::List => {
            let nodes = core.nodes().await?;
            out.result(&nodes, || {
                table_with_header(&["", "NAME", "ADDRESS", "OPEN", ""], nodes.iter().map(row))
            });
        }
        NodeCommand::Use { name } => {
            core.use_node(name).await?;
            let node = context.find_node(None).await?;
            out.sentence(&node, &format!("{} is now the current node.", node.info.name));
        }
        NodeCommand::Login { name, credentials } => {
            let node = context.find_node(Some(&name)).await?;
            let sign_in = async |login, _| core.sign_in(name.clone(), login).await;
            SignIn::begin(out, credentials).await?.attempt(false, sign_in).await?;
            out.sentence(&node, &format!("Signed in to {}.", node.info.name));
        }
        NodeCommand::Addresses { name, addresses, proxy, allow_http } => {
            let node = if addresses.is_empty() {
                context.find_node(Some(&name)).await?
            } else {
                context.expect_confirmation();
                core.set_addresses(name, addresses, proxy, allow_http).await?
            };
            let proxy = node
                .proxy
                .iter()
                .map(|proxy| Line::inked(&format!("Onion addresses go through {proxy}."), Ink::Dim));
            out.result(&node, || {
                node.addresses.iter().map(|address| Line::new(address)).chain(proxy).collect()
            });
        }
        NodeCommand::Trust { name, fingerprint } => trust::run(context, name, fingerprint).await?,
        NodeCommand::Remove { name, force } => {
            let node = context.find_node(Some(&name)).await?;
            out.spinner.show("Revoking the device token");
            core.remove_node(name, force).await?;
            let token = if force {
                "If the node could not be reached, revoke Skerry's device token in its dashboard."
            } else {
                "Its device token is revoked."
            };
            out.sentence(&node, &format!("Removed {}. {token}", node.info.name));
        }
    }
    Ok(())
}

fn added(node: &NodeDetails) -> Vec<Line> {
    let url = node.url.as_deref().unwrap_or_default();
    let mut lines =
        vec![Line::new(&format!("Added {} at {url}. It is now the current node.", node.info.name))];
    lines.extend(
        node.fingerprint
            .iter()
            .map(|pin| Line::inked(&format!("Pinned its certificate, SHA-256 {pin}."), Ink::Dim)),
    );
    lines.push(Line::new("Every category is closed. To begin: ").ink("skerry grant apps system", Ink::Bold));
    lines
}

fn row(node: &NodeDetails) -> Vec<Line> {
    let open = node.info.grants.iter().filter(|grant| grant.access != Access::Closed);
    let open = open.map(|grant| grant.category.name()).collect::<Vec<_>>().join(" ");
    let link = match node.info.link {
        Link::Unknown => Line::default(),
        Link::Connecting => Line::inked("connecting", Ink::Busy),
        Link::Online => Line::inked("online", Ink::Good),
        Link::Offline => Line::inked("offline", Ink::Bad),
        Link::SignedOut => Line::inked("signed out", Ink::Warning),
        Link::CertificateChanged => Line::inked("certificate changed", Ink::Bad),
        Link::Moved => Line::inked("address moved", Ink::Bad),
    };
    vec![
        Line::inked(if node.info.current { "*" } else { "" }, Ink::Good),
        Line::new(&node.info.name),
        Line::new(node.url.as_deref().unwrap_or("-")),
        Line::new(if open.is_empty() { "-" } else { &open }),
        link,
    ]
}
