//! Which tools a model is shown. Reading them is most of a local model's wait, so it gets one of
//! a few fixed groups, chosen from the owner's words and from what is open.

use std::cmp::Reverse;

use skerry_protocol::Mode;
use skerry_store::name_key;

use super::{Tool, all};
use crate::{Nodes, gate::Request, instant, modes};

const MOST_FOR_LOCAL: usize = 12;

/// Each tool names its own. They overlap, so that a chat seldom has to change.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Group {
    General,
    Apps,
    System,
    Bitcoin,
    Network,
    Library,
    Collections,
    Skerry,
}

impl Group {
    pub const ALL: [Self; 8] = {
        use Group::*;
        [General, Apps, System, Bitcoin, Network, Library, Collections, Skerry]
    };

    /// As a chat keeps it.
    pub fn name(self) -> &'static str {
        match self {
            Self::General => "general",
            Self::Apps => "apps",
            Self::System => "system",
            Self::Bitcoin => "bitcoin",
            Self::Network => "network",
            Self::Library => "library",
            Self::Collections => "collections",
            Self::Skerry => "skerry",
        }
    }

    /// A change of group makes the model read its whole prompt again, so `kept` stays for as long as
    /// it holds the `usable` tools that the words point to most. A new chat has the first that is half
    /// usable, or else the fullest. That is the one read ahead while the first words point nowhere.
    pub fn choose(text: &str, mode: Mode, usable: &[&Tool], kept: Option<&str>) -> Self {
        let mut leanings = instant::leanings(text);
        leanings.retain(|(tool, _)| is_among(usable, tool));
        let most = leanings.iter().map(|&(_, leaning)| leaning).max().unwrap_or_default();
        let fit = |group: Self| {
            let members = group.members(all());
            let is_half = |count: usize| count * 2 >= members.len();
            let held = || leanings.iter().filter(|(tool, _)| is_among(&members, tool)).map(|&(_, it)| it);
            let open = held().count();
            is_half(members.iter().filter(|tool| modes::allows(mode, tool)).count()).then(|| Fit {
                group,
                open,
                is_half_open: is_half(open),
                needed: held().filter(|&leaning| leaning == most && most > 0).count(),
                useful: held().map(|leaning| leaning * leaning).sum(),
            })
        };
        let fits: Vec<_> = Self::ALL.into_iter().filter_map(fit).collect();
        let best = fits.iter().min_by_key(|fit| Reverse((fit.needed > 0, fit.useful)));
        let kept = fits
            .iter()
            .find(|fit| Some(fit.group.name()) == kept)
            .or_else(|| fits.iter().find(|fit| fit.is_half_open))
            .or_else(|| fits.iter().min_by_key(|fit| Reverse(fit.open)));
        let Some((kept, best)) = kept.zip(best) else { return Self::General };
        if kept.needed >= best.needed { kept.group } else { best.group }
    }

    /// In a full group the tools that name it last give way, so that a new tool needs no change to
    /// another. One that is in every group stays in each.
    fn members<'a>(self, tools: impl IntoIterator<Item = &'a Tool>) -> Vec<&'a Tool> {
        let place = |tool: &Tool| tool.about.groups.iter().position(|&group| group == self);
        let mut members: Vec<_> = tools.into_iter().filter(|tool| place(tool).is_some()).collect();
        members.sort_by_key(|tool| (tool.about.groups != Self::ALL, place(tool)));
        members.truncate(MOST_FOR_LOCAL);
        members
    }
}

/// How well a group that suits the mode serves a request.
struct Fit {
    group: Group,
    /// How many of its tools are usable.
    open: usize,
    is_half_open: bool,
    /// How many it holds of the tools that the words point to most.
    needed: usize,
    useful: usize,
}

/// The mode's tools that are open on the chat's node, or on one that the text names, in registry order.
pub(crate) fn usable(nodes: &Nodes, request: &Request, text: &str) -> Vec<&'static Tool> {
    let Request { node, audience, mode, .. } = request;
    let said = name_key(text);
    let meant: Vec<_> = nodes
        .all()
        .iter()
        .filter(|other| other.id == *node || said.contains(&name_key(&other.name)))
        .collect();
    all()
        .iter()
        .filter(|tool| nodes.allows(tool) && request.has(tool) && modes::allows(*mode, tool))
        .filter(|tool| meant.iter().any(|node| tool.served_by(node) && tool.is_open(node, audience)))
        .collect()
}

/// A local model has a `group`, which applies once more tools are usable than it can take.
pub(crate) fn offer(mut usable: Vec<&Tool>, group: Option<Group>) -> Vec<&Tool> {
    if let Some(group) = group.filter(|_| usable.len() > MOST_FOR_LOCAL) {
        let members = group.members(all());
        usable.retain(|tool| is_among(&members, tool));
    }
    usable
}

fn is_among(tools: &[&Tool], tool: &Tool) -> bool {
    tools.iter().any(|other| other.about.name == tool.about.name)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use skerry_protocol::Category;

    use super::*;
    use crate::tools::worked_example;

    fn names<'a>(tools: impl IntoIterator<Item = &'a Tool>) -> BTreeSet<&'static str> {
        tools.into_iter().map(|tool| tool.about.name).collect()
    }

    fn choose(text: &str, mode: Mode, open: &[Category], kept: Option<&str>) -> Group {
        let is_open =
            |tool: &Tool| !tool.touches_node() || tool.about.categories.iter().any(|it| open.contains(it));
        let usable: Vec<_> = all().iter().filter(|tool| modes::allows(mode, tool) && is_open(tool)).collect();
        Group::choose(text, mode, &usable, kept)
    }

    #[test]
    fn every_tool_has_a_place_in_some_group() {
        assert_eq!(names(Group::ALL.iter().flat_map(|group| group.members(all()))), names(all()));
    }

    #[test]
    fn a_new_tool_in_a_full_group_displaces_one_that_is_at_home_elsewhere() {
        let new = worked_example::tool();
        let (before, after) =
            (Group::System.members(all()), Group::System.members(all().iter().chain([&new])));
        let (before, after) = (names(before), names(after));
        assert_eq!(Vec::from_iter(after.difference(&before)), [&new.about.name]);
        assert_eq!(Vec::from_iter(before.difference(&after)), [&"app_diagnose"]);
    }

    #[test]
    fn the_docs_show_the_worked_example_as_it_is_compiled() {
        let (page, _) = crate::manual::find("adding-a-tool").unwrap();
        assert!(page.markdown.contains(include_str!("worked_example.rs")));
    }

    #[test]
    fn a_group_is_kept_until_a_tool_outside_it_is_needed() {
        let auto = |text, kept| choose(text, Mode::Auto, &Category::ALL, kept);
        assert_eq!(auto("and what do you make of that?", None), Group::General);
        assert_eq!(auto("and what do you make of that?", Some("bitcoin")), Group::Bitcoin);
        assert_eq!(auto("what do the lnd logs mean?", Some("bitcoin")), Group::Bitcoin);
        assert_eq!(auto("should i change my dns?", Some("bitcoin")), Group::Network);
        assert_eq!(auto("should i change my dns?", Some("a group of an older version")), Group::Network);
        let research = choose("should i change my dns?", Mode::Research, &Category::ALL, Some("bitcoin"));
        assert_eq!(research, Group::Library);
    }

    #[test]
    fn closed_tools_draw_no_chat_to_their_group() {
        let open = [Category::Files, Category::Media, Category::Notes];
        assert_eq!(choose("and what do you make of that?", Mode::Auto, &open, None), Group::Library);
        assert_eq!(
            choose("should i worry about my channels?", Mode::Auto, &open, Some("library")),
            Group::Library
        );
    }
}
