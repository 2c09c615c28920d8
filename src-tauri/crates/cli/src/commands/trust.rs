//! `node trust`: a changed certificate, or for a plain HTTP node a name that leads somewhere new.

use skerry_protocol::{Certificates, ErrorCode, Manage, Move, Problem, Reply};

use super::Context;
use crate::{
    readable::{Ink, Line, labelled, shell_word},
    terminal::Terminal,
};

pub async fn run(context: &Context<'_>, name: String, expected: Option<String>) -> Reply<()> {
    match context.find_node(Some(&name)).await?.fingerprint.or(expected.clone()) {
        Some(_) => certificate(context, name, expected).await,
        None => moves(context, name).await,
    }
}

async fn certificate(context: &Context<'_>, name: String, expected: Option<String>) -> Reply<()> {
    let Context { core, out, .. } = context;
    out.spinner.show("Reading the certificate");
    let certificates = core.certificates(name.clone()).await?;
    let Certificates { pinned, presented } = &certificates;
    let both = labelled([("Pinned SHA-256", pinned), ("Presented SHA-256", presented)]);
    let has_changed = pinned != presented;

    // The desktop asks in its own window.
    if has_changed && expected.is_none() && core.0.hosted().is_some() {
        out.spinner.clear();
        let Some(terminal) = Terminal::open() else {
            let message = format!(
                "The pinned certificate is {pinned}, and the node now presents {presented}. There is no terminal to ask on. \
                 If you know the new one to be the node's, run `skerry node trust {} --fingerprint {presented}`.",
                shell_word(&name)
            );
            return Err(Problem::new(ErrorCode::Declined, message));
        };
        let warning = "Whoever holds the new certificate gets the node's device token. \
                       Accept it only if you renamed the node or renewed its certificate.";
        let details = [both.clone(), vec![Line::inked(warning, Ink::Warning)]].concat();
        if !terminal.confirm(&details, "Trust the new certificate?").await {
            return Err(Problem::new(
                ErrorCode::Declined,
                "Not approved, so the old certificate stays pinned.",
            ));
        }
    }
    context.expect_confirmation();
    core.trust_certificate(name, expected.unwrap_or_else(|| presented.clone())).await?;
    let verdict =
        if has_changed { "The new certificate is pinned now." } else { "The certificate has not changed." };
    out.result(&certificates, || [both, vec![Line::new(verdict)]].concat());
    Ok(())
}

async fn moves(context: &Context<'_>, name: String) -> Reply<()> {
    let Context { core, out, .. } = context;
    let moves = core.moves(name.clone()).await?;
    let describe = |Move { address, from, to }: &Move| {
        format!("{address} led to {}, and now leads to {}.", from.join(", "), to.join(", "))
    };
    for moved in &moves {
        // The desktop asks in its own window.
        if core.0.hosted().is_some() {
            let warning = "Whoever is there gets the node's device token, unencrypted. Accept only if the node itself has moved.";
            let details = [Line::new(&describe(moved)), Line::inked(warning, Ink::Warning)];
            let declined = |why| Problem::new(ErrorCode::Declined, format!("{} {why}", describe(moved)));
            let terminal =
                Terminal::open().ok_or_else(|| declined("Run this on a terminal to accept it."))?;
            if !terminal.confirm(&details, "Trust the new address?").await {
                return Err(declined("Not approved, so nothing is sent there."));
            }
        }
        context.expect_confirmation();
        core.trust_move(name.clone(), moved.clone()).await?;
    }
    out.result(&moves, || match moves.as_slice() {
        [] => vec![Line::new("This node has no certificate, and none of its addresses has moved.")],
        moves => moves.iter().map(|moved| Line::new(&format!("Accepted: {}", describe(moved)))).collect(),
    });
    Ok(())
}
