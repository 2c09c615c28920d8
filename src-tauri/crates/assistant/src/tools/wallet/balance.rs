use serde_json::json;
use skerry_nodes::{Ecash, Lightning, NodeError, Outage, Unread, total_sats};
use skerry_protocol::{Badge, Category, Item, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{LND, grouped, listing, sats, share},
    },
    words::listed,
};

const ABOUT: About = About {
    name: "wallet_balance",
    title: "Wallet balance",
    description: "On-chain, Lightning and ecash balances.",
    categories: &[Category::Wallet],
    groups: &[Group::Bitcoin],
    serves: Serves::Archipelago,
    paged: false,
    example: "wallet balance",
    phrasings: PHRASINGS,
};

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

/// One place where sats are kept.
struct Part {
    title: &'static str,
    /// Follows an amount: "in ecash".
    kept: &'static str,
    sats: Option<u64>,
    detail: Option<String>,
    badge: Option<Badge>,
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Wallet)?;
    let (lightning, ecash) = tokio::join!(node.lightning(), node.ecash());
    if let (Err(Unread::Node(error)), Err(_)) = (&lightning, &ecash) {
        return Err(error.clone().into());
    }
    let parts: Vec<_> = lnd_parts(&lightning).into_iter().chain(ecash_parts(&ecash)).collect();
    let total = total_sats(parts.iter().map(|part| part.sats));

    let mut sentence = summary(cx.place(), &parts, total);
    let mut actions = Vec::new();
    match &lightning {
        Ok(lightning) => {
            if lightning.synced == Some(false) {
                sentence += " LND is behind the chain, so its figures may be out of date.";
            }
            actions.push(cx.action("Channels", "lightning_channels", json!({})));
        }
        Err(Unread::Service(outage)) => {
            sentence = format!("{} {sentence}", LND.sentence(&cx, *outage));
            actions = LND.actions(&cx, *outage);
        }
        Err(Unread::Node(_)) => {}
    }
    actions.push(cx.action("History", "wallet_history", json!({})));

    let total_row =
        total.map(|total| Item { title: "Total".to_owned(), value: Some(sats(total)), ..Item::default() });
    let rows = parts.into_iter().map(|part| Item {
        title: part.title.to_owned(),
        detail: part.detail,
        value: Some(match part.sats {
            Some(0) => "Empty".to_owned(),
            Some(amount) => sats(amount),
            None => "Unknown".to_owned(),
        }),
        percent: share(part.sats, total),
        badge: part.badge,
        ..Item::default()
    });
    Ok(listing(&cx, ABOUT.title, sentence, total_row.into_iter().chain(rows).collect(), actions))
}

/// Gives a total only when every part is known.
fn summary(place: &str, parts: &[Part], total: Option<u64>) -> String {
    let amounts = |amount: fn(u64) -> String| {
        let held = parts.iter().filter_map(|part| Some((part.sats.filter(|sats| *sats > 0)?, part.kept)));
        listed(&held.map(|(sats, kept)| format!("{} {kept}", amount(sats))).collect::<Vec<_>>(), parts.len())
    };
    let unknown: Vec<_> = parts.iter().filter(|part| part.sats.is_none()).map(|part| part.kept).collect();
    let unknown = listed(&unknown, parts.len());
    match (total, amounts(sats)) {
        (Some(0), _) => format!("The wallets on {place} are empty."),
        (Some(total), _) => format!("The wallets on {place} hold {}: {}.", sats(total), amounts(grouped)),
        (None, known) if known.is_empty() => format!("What {place} holds {unknown} is unknown."),
        (None, known) if unknown.is_empty() => format!("The wallets on {place} claim to hold {known}."),
        (None, known) => format!("The wallets on {place} hold {known}; what is {unknown} is unknown."),
    }
}

fn lnd_parts(lightning: &Result<Lightning, Unread>) -> Vec<Part> {
    let badge = match lightning {
        Ok(_) => None,
        Err(Unread::Service(Outage::NotInstalled)) => return Vec::new(),
        Err(Unread::Service(outage)) => Some(LND.badge(*outage)),
        Err(Unread::Node(_)) => Some(unread()),
    };
    let part = |title, kept, sats| Part { title, kept, sats, detail: None, badge: badge.clone() };
    let known = lightning.as_ref().ok();
    let opening = known.and_then(|lnd| lnd.opening_sats).filter(|sats| *sats > 0);
    let mut parts = vec![
        part("On-chain", "on-chain", known.and_then(|lnd| lnd.on_chain_sats)),
        part("Lightning", "in Lightning", known.and_then(|lnd| lnd.channel_sats)),
    ];
    parts.extend(opening.map(|sats| part("Channels being opened", "in channels being opened", Some(sats))));
    parts
}

fn ecash_parts(ecash: &Result<Ecash, NodeError>) -> Vec<Part> {
    let part = |title, kept, sats| Part { title, kept, sats, detail: None, badge: None };
    let Ok(ecash) = ecash else {
        return vec![Part { badge: Some(unread()), ..part("Ecash", "in ecash", None) }];
    };
    if ecash.total_sats.is_none() {
        return vec![
            part("Cashu ecash", "in Cashu ecash", ecash.cashu_sats),
            part("Other ecash", "in other ecash", total_sats([ecash.fedimint_sats, ecash.ark_sats])),
        ];
    }
    let kinds = [("Cashu", ecash.cashu_sats), ("Fedimint", ecash.fedimint_sats), ("Ark", ecash.ark_sats)];
    let held = |(kind, sats): (&str, Option<u64>)| {
        Some(format!("{kind} {}", grouped(sats.filter(|sats| *sats > 0)?)))
    };
    let kinds: Vec<_> = kinds.into_iter().filter_map(held).collect();
    let detail = (!kinds.is_empty()).then(|| kinds.join(", "));
    vec![Part { detail, ..part("Ecash", "in ecash", ecash.total_sats) }]
}

fn unread() -> Badge {
    Badge::new("Could not be read", Tone::Neutral)
}

const PHRASINGS: &str = r"
offer: wallet balance
topic: balance|balances|<wallet>|sats|funds|money|spend|afford|coins|ecash|btc
also: <wallet>|<coins>|<lightning>|<left>|<status>|<faring>|onchain|on chain|chain|confirmed|unconfirmed
  |spendable|and|holding|hold|own|sitting|stack|stacked|whole|combined|cashu|stored|saved|across|altogether
  |today|full|fedimint|got|there|worth|sum|amount|lying around|count|everything|left|channels and|sat|hot
  |<well>
any: balance|balances|spendable|^ how many sats $
what (funds|money|coins) do (i|we) have
any: how (much|many) + <coins> + i|we|<wallet>|<machine>|here|left
any: how much|what is in|what is left in|what have i got in|what do i have in|anything in + <wallet>
any: (how much|what) [<coins>] can (i|we) spend|how (rich|broke) am i
  |how much (do i have|have i got|is) (on|in) (<lightning>|chain)|how much (do i have|have i got) onchain
any: <wallet> + total|amount|<status>|<faring>
any: (do i have|have i got|got) any <coins>|how (big is|is) stack
[<show>|open] [<lightning>|bitcoin|onchain] (<wallet>|funds|sats|money|stack)
";
