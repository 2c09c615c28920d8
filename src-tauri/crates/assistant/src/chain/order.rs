//! The order of the chain, and where the owner has a say. No I/O.

use skerry_protocol::{ErrorCode, FOUND_MODEL, Problem, Provider, Reply};
use skerry_store::{Chain, Link};

use crate::words::{clipped, listed, quoted};

/// The links in the order tried. `None` stands for whichever local model Ollama has, while no local one was added.
pub fn lineup<'a>(chain: &'a Chain, pinned: Option<&str>) -> Vec<Option<&'a Link>> {
    let mut links: Vec<_> = chain.links.iter().map(Some).chain(finds_one(chain).then_some(None)).collect();
    links.sort_by_key(|link| {
        let is = |id: Option<&str>| id == Some(id_of(*link));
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
/// window can set, so automatic fallback does not cover it. A wish for a local model outweighs the chain's first choice.
pub fn asks_first(chain: &Chain, link: &Link, pinned: Option<&str>) -> bool {
    let wants_local = lineup(chain, pinned)
        .into_iter()
        .any(|wanted| pinned == Some(id_of(wanted)) && wanted.is_none_or(|wanted| wanted.model.local));
    let is_owners_choice =
        !wants_local && [&chain.chosen, &chain.stand_in].into_iter().flatten().any(|id| *id == link.id);
    let is_automatic = chain.automatic_fallback && pinned != Some(&link.id);
    !(link.model.local || is_owners_choice || is_automatic)
}

/// The id that a chat keeps for the model of this name.
pub fn pin_for(chain: &Chain, name: &str) -> Reply<String> {
    match find_link(chain, name) {
        _ if finds_one(chain) && name == FOUND_MODEL => Ok(FOUND_MODEL.to_owned()),
        Err(Problem { code: code @ ErrorCode::NotFound, message }) if finds_one(chain) => Err(Problem::new(
            code,
            format!("{message} For the one that Skerry finds in Ollama, say `{FOUND_MODEL}`."),
        )),
        link => Ok(link?.id.clone()),
    }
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

fn finds_one(chain: &Chain) -> bool {
    !chain.links.iter().any(|link| link.model.local)
}

fn id_of(link: Option<&Link>) -> &str {
    link.map_or(FOUND_MODEL, |link| &link.id)
}

/// Within one tier, the latest added comes first.
fn tier(link: &Link) -> u8 {
    match link.server.provider {
        _ if link.model.local => 0,
        Provider::Claude => 1,
        Provider::Ollama | Provider::LlamaServer | Provider::Node | Provider::Openai => 2,
        Provider::Routstr => 3,
    }
}
