//! Which tools a model is shown. Reading them is most of a local model's wait, so it gets one of
//! a few fixed groups, chosen from the owner's words alone.

use std::cmp::Reverse;

use skerry_protocol::Mode;
use skerry_store::name_key;

use super::{Tool, all};
use crate::{Nodes, gate::Request, instant, modes};

const MOST_FOR_LOCAL: usize = 12;

struct Group {
    name: &'static str,
    /// Their names, with spaces between.
    tools: &'static str,
}

/// They overlap, so that a chat seldom has to change. Any request may turn out to be
/// about Skerry itself, so each has `help_search`.
const GROUPS: &[Group] = &[
    Group {
        name: "general",
        tools: "apps_list app_status app_logs app_start app_stop app_restart \
                app_diagnose system_status disk_status health_check web_search help_search",
    },
    Group {
        name: "apps",
        tools: "apps_list app_status app_logs app_open app_start app_stop \
                app_restart app_diagnose app_catalog app_install app_update help_search",
    },
    Group {
        name: "system",
        tools: "apps_list app_status app_stop app_restart app_diagnose system_status \
                disk_status system_processes system_history updates_status health_check help_search",
    },
    Group {
        name: "bitcoin",
        tools: "app_status app_logs app_restart app_diagnose disk_status health_check \
                bitcoin_status wallet_balance wallet_history lightning_channels web_search help_search",
    },
    Group {
        name: "network",
        tools: "app_status updates_status health_check network_status mesh_status mesh_messages \
                peers_list bitcoin_status web_search settings_get settings_set help_search",
    },
    Group {
        name: "library",
        tools: "apps_list disk_status media_search media_play files_list files_search file_read web_search \
                notes_search note_read note_save help_search",
    },
    Group {
        name: "collections",
        tools: "collections_list files_list files_search file_read media_search media_play help_search",
    },
    Group {
        name: "skerry",
        tools: "apps_list app_status system_status web_search models_list settings_get \
                help_search help_read ask_user navigate player_control set_theme",
    },
];

impl Group {
    fn holds(&self, tool: &Tool) -> bool {
        self.tools.split(' ').any(|name| name == tool.about.name)
    }

    fn suits(&self, mode: Mode) -> bool {
        let allowed = all().iter().filter(|tool| self.holds(tool) && modes::allows(mode, tool));
        allowed.count() * 2 >= self.tools.split(' ').count()
    }
}

/// A change of group makes the model read its whole prompt again, so `kept` stays for as long as
/// it holds the tools that the words point to most. A new chat has the first that suits its
/// mode, which is the one that is read ahead while the first words point nowhere.
pub(crate) fn choose_group(text: &str, mode: Mode, kept: Option<&str>) -> &'static str {
    let mut leanings = instant::leanings(text);
    leanings.retain(|(tool, _)| modes::allows(mode, tool));
    let most = leanings.iter().map(|&(_, leaning)| leaning).max().unwrap_or_default();
    let needed = |group: &Group| {
        leanings.iter().filter(|&&(tool, leaning)| leaning == most && most > 0 && group.holds(tool)).count()
    };
    let useful = |group: &Group| -> usize {
        leanings.iter().filter(|(tool, _)| group.holds(tool)).map(|(_, leaning)| leaning * leaning).sum()
    };
    let groups = || GROUPS.iter().filter(|group| group.suits(mode));
    let best = groups().min_by_key(|group| Reverse((needed(group) > 0, useful(group)))).unwrap_or(&GROUPS[0]);
    let kept = groups().find(|group| Some(group.name) == kept).or_else(|| groups().next());
    kept.filter(|kept| needed(kept) >= needed(best)).unwrap_or(best).name
}

/// The mode's tools that are open on the chat's node, or on one that the text names, in registry order.
/// A local model has a `group`, which applies once more tools are open than it can take.
pub(crate) fn offer(nodes: &Nodes, request: &Request, text: &str, group: Option<&str>) -> Vec<&'static Tool> {
    let Request { node, audience, mode, .. } = request;
    let said = name_key(text);
    let meant: Vec<_> = nodes
        .all()
        .iter()
        .filter(|other| other.id == *node || said.contains(&name_key(&other.name)))
        .collect();
    let mut tools: Vec<_> = all()
        .iter()
        .filter(|tool| nodes.allows(tool) && request.has(tool) && modes::allows(*mode, tool))
        .filter(|tool| meant.iter().any(|node| tool.served_by(node) && tool.is_open(node, audience)))
        .collect();
    if let Some(name) = group.filter(|_| tools.len() > MOST_FOR_LOCAL) {
        let group = GROUPS.iter().find(|group| group.name == name).unwrap_or(&GROUPS[0]);
        tools.retain(|tool| group.holds(tool));
    }
    tools
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn groups_are_small_and_together_hold_exactly_the_registry() {
        assert!(GROUPS.iter().all(|group| group.tools.split(' ').count() <= MOST_FOR_LOCAL));
        let grouped: BTreeSet<_> = GROUPS.iter().flat_map(|group| group.tools.split(' ')).collect();
        assert_eq!(grouped, all().iter().map(|tool| tool.about.name).collect());
    }

    #[test]
    fn a_group_is_kept_until_a_tool_outside_it_is_needed() {
        assert_eq!(choose_group("and what do you make of that?", Mode::Auto, None), "general");
        assert_eq!(choose_group("and what do you make of that?", Mode::Auto, Some("bitcoin")), "bitcoin");
        assert_eq!(choose_group("what do the lnd logs mean?", Mode::Auto, Some("bitcoin")), "bitcoin");
        assert_eq!(choose_group("should i change my dns?", Mode::Auto, Some("bitcoin")), "network");
        assert_eq!(
            choose_group("should i change my dns?", Mode::Auto, Some("a group of an older version")),
            "network"
        );
        assert_eq!(choose_group("should i change my dns?", Mode::Research, Some("bitcoin")), "library");
    }
}
