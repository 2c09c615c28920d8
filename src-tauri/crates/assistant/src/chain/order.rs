//! The order of the chain, and where the owner has a say. No I/O.

use skerry_protocol::{ErrorCode, Problem, Provider, Reply};
use skerry_store::{Chain, Link};

use crate::words::{clipped, listed, quoted};

/// The links in the order tried. `None` stands for whichever local model Ollama has, while no local one was added.
pub fn lineup<'a>(chain: &'a Chain, pinned: Option<&str>) -> Vec<Option<&'a Link>> {
    let finds_one = !chain.links.iter().any(|link| link.model.local);
    let mut links: Vec<_> = chain.links.iter().map(Some).chain(finds_one.then_some(None)).collect();
    links.sort_by_key(|link| {
        let is = |id: Option<&str>| link.is_some_and(|link| Some(link.id.as_str()) == id);
        let is_outside = link.is_some_and(|link| !link.model.local);
        (
            !is(pinned),
            !is(chain.chosen.as_deref()),
            is_outside,
            !is(chain.stand_in.as_deref()),
            link.map(tier),
        )
    });
    links
}

/// Whether a chat needs the owner's yes to go to `link`. `pinned` is the chat's own wish, which the chat
/// window can set, so automatic fallback does not cover it.
pub fn asks_first(chain: &Chain, link: &Link, pinned: Option<&str>) -> bool {
    let is_owners_choice = [&chain.chosen, &chain.stand_in].into_iter().flatten().any(|id| *id == link.id);
    let is_automatic = chain.automatic_fallback && pinned != Some(&link.id);
    !(link.model.local || is_owners_choice || is_automatic)
}

/// By its id, its model's name or its provider.
pub fn find_link<'a>(chain: &'a Chain, name: &str) -> Reply<&'a Link> {
    let name = name.trim();
    let fits = |link: &&Link| {
        let model = link.model.id.as_str();
        let names = [&link.id, model, model.trim_end_matches(":latest"), link.server.provider.name()];
        names.iter().any(|one| one.eq_ignore_ascii_case(name))
    };
    let named = |links: &[&Link]| {
        listed(&links.iter().map(|link| format!("{} ({})", link.model.id, link.id)).collect::<Vec<_>>(), 20)
    };
    let (name, all) = (quoted(&clipped(name, 64)), Vec::from_iter(&chain.links));
    let (code, message) = match &chain.links.iter().filter(fits).collect::<Vec<_>>()[..] {
        [link] => return Ok(link),
        [] if all.is_empty() => (ErrorCode::NotFound, format!("No model {name} was added. Add it first.")),
        [] => (ErrorCode::NotFound, format!("No model {name} was added. There is {}.", named(&all))),
        several => (ErrorCode::Invalid, format!("{name} fits {}. Give one's id.", named(several))),
    };
    Err(Problem::new(code, message))
}

/// Within one tier, the latest added comes first.
fn tier(link: &Link) -> u8 {
    match link.server.provider {
        _ if link.model.local => 0,
        Provider::Claude => 1,
        Provider::Ollama | Provider::LlamaServer | Provider::Node | Provider::Openai => 2,
    }
}
