use std::cmp::Reverse;

use futures::future::join_all;
use skerry_nodes::{Ledger, Outage, Payment, Unread};
use skerry_protocol::{Badge, Category, Icon, Item, Tone};

use crate::{
    tools::{
        About, Context, Found, Group, NoArgs, Serves, Tool, ToolError,
        service::{LND, details, listing, sats},
    },
    words::{counted, listed, since},
};

const ABOUT: About = About {
    name: "wallet_history",
    title: "Wallet history",
    description: "Recent payments.",
    categories: &[Category::Wallet],
    groups: &[Group::Bitcoin],
    serves: Serves::Archipelago,
    paged: true,
    example: "show my recent payments",
    phrasings: PHRASINGS,
};

const LEDGERS: [Ledger; 3] = [Ledger::OnChain, Ledger::Lightning, Ledger::Ecash];

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, _: NoArgs) -> Result<Found, ToolError> {
    let node = cx.reads(Category::Wallet)?;
    let ledgers = join_all(LEDGERS.map(|ledger| node.payments(ledger))).await;
    if let [Err(Unread::Node(error)), Err(Unread::Node(_)), Err(_)] = ledgers.as_slice() {
        return Err(error.clone().into());
    }

    let (mut payments, mut read, mut missing, mut lnd_outage) = (Vec::new(), Vec::new(), Vec::new(), None);
    for (ledger, result) in LEDGERS.into_iter().zip(ledgers) {
        match result {
            Ok(found) => {
                payments.extend(found);
                read.push(name(ledger));
            }
            Err(Unread::Service(Outage::NotInstalled)) => lnd_outage = Some(Outage::NotInstalled),
            Err(Unread::Service(outage)) => {
                lnd_outage = Some(outage);
                missing.push(name(ledger));
            }
            Err(Unread::Node(_)) => missing.push(name(ledger)),
        }
    }
    payments.sort_by_key(|payment| Reverse(payment.at));

    let mut sentences = Vec::from_iter(lnd_outage.map(|outage| LND.sentence(&cx, outage)));
    let place = cx.place();
    match payments.first() {
        Some(latest) => {
            let count = counted(payments.len() as u64, "recent payment");
            sentences.push(format!("Found {count} on {place}{}.", latest_of(latest).unwrap_or_default()));
        }
        None if read.is_empty() => {}
        None => sentences.push(format!("The {} history on {place} is empty.", listed(&read, LEDGERS.len()))),
    }
    if !missing.is_empty() {
        sentences.push(format!("The {} history could not be read.", listed(&missing, LEDGERS.len())));
    }
    let actions = lnd_outage.map(|outage| LND.actions(&cx, outage)).unwrap_or_default();
    Ok(listing(&cx, ABOUT.title, sentences.join(" "), payments.iter().map(item).collect(), actions))
}

fn name(ledger: Ledger) -> &'static str {
    match ledger {
        Ledger::OnChain => "on-chain",
        Ledger::Lightning => "Lightning",
        Ledger::Ecash => "ecash",
    }
}

fn latest_of(payment: &Payment) -> Option<String> {
    let direction = if payment.incoming? { "in" } else { "out" };
    let unconfirmed = if payment.unconfirmed { ", not yet confirmed" } else { "" };
    Some(format!(
        "; the latest was {} {direction}, {} ago{unconfirmed}",
        sats(payment.sats?),
        since(payment.at?)?
    ))
}

fn item(payment: &Payment) -> Item {
    let (icon, verb, sign) = match payment.incoming {
        Some(true) => (Some(Icon::Incoming), "Received", "+"),
        Some(false) => (Some(Icon::Outgoing), "Sent", "-"),
        None => (None, "Moved", ""),
    };
    let route = if payment.ledger == Ledger::Lightning { "over " } else { "" };
    Item {
        icon,
        title: format!("{verb} {route}{}", name(payment.ledger)),
        detail: details([payment.memo.clone(), payment.fee_sats.map(|fee| format!("fee {}", sats(fee)))]),
        value: Some(payment.sats.map_or("Unknown".to_owned(), |amount| format!("{sign}{}", sats(amount)))),
        at: payment.at,
        badge: payment.unconfirmed.then(|| Badge::new("Unconfirmed", Tone::Busy)),
        ..Item::default()
    }
}

const PHRASINGS: &str = r"
offer: show my recent payments
topic: invoice|invoices|transaction|transactions|payment|payments|paid|received|spent|deposit|sent|earned
hint: <wallet>|sats
<payments> = transactions|transaction|payments|payment|deposits|deposit|transfers|withdrawals|zaps|spends
  |spending
<moved> = (come|came|coming) (in|through)|(go|gone|went|going) (out|through)|received|receive|arrive|arrived
  |land|landed|spent|incoming|outgoing|sent|moved|confirm|confirmed
also: <recent>|<period>|<wallet>|<coins>|<lightning>|<moved>|history|log|activity|onchain|on chain|{_:number}
  |few|and|or|made|pending|anything|into|out|record|paid|anyone|anybody|someone|went|came|last one|what
  |happened|through|latest|new|there|<status>|so far|list|received|since|ecash
any: <payments>
any: <wallet>|<lightning>|onchain|sats + history|activity|movements|movement
any: <coins>|<wallet> + <moved>
any: (did|have) (i|we) (get|been|got|gotten) paid|(anyone|anybody|someone|who) (pay|paid|zap|zapped) (me|us)
  |(anyone|anybody|someone) (send|sent) [any|some] <coins>
any: what (did|have) (i|we) (spend|spent|pay|paid|receive|received) ~ for
any: (recent|latest|paid) invoices
any: (have|did) (i|we) (received|receive) anything
";
