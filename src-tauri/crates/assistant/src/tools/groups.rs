//! Which tools a model is shown. Reading them is most of a local model's wait, so it gets one of
//! a few fixed groups, chosen from the owner's words alone.

use std::cmp::Reverse;

use skerry_store::{NodeId, name_key};

use super::{Tool, all};
use crate::{Audience, Nodes, instant};

const MOST_FOR_LOCAL: usize = 12;

struct Group {
    name: &'static str,
    /// Their names, with spaces between.
    tools: &'static str,
}

/// They overlap, so that a chat seldom has to change. The first is used when the words point nowhere.
const GROUPS: &[Group] = &[
    Group {
        name: "general",
        tools: "apps_list app_status app_logs app_start app_stop app_restart \
                app_diagnose system_status disk_status health_check files_search web_search",
    },
    Group {
        name: "apps",
        tools: "apps_list app_status app_logs app_open app_start app_stop \
                app_restart app_diagnose app_catalog app_install app_update health_check",
    },
    Group {
        name: "system",
        tools: "apps_list app_status app_logs app_stop app_restart app_diagnose \
                system_status disk_status system_processes system_history updates_status health_check",
    },
    Group {
        name: "bitcoin",
        tools: "app_status app_logs app_restart app_diagnose disk_status health_check \
                bitcoin_status wallet_balance wallet_history lightning_channels web_search settings_get",
    },
    Group {
        name: "network",
        tools: "app_status system_history updates_status health_check network_status mesh_status \
                mesh_messages peers_list bitcoin_status web_search settings_get settings_set",
    },
    Group {
        name: "library",
        tools: "media_search disk_status files_list files_search file_read web_search \
                notes_search note_read note_save models_list navigate set_theme",
    },
];

impl Group {
    fn holds(&self, tool: &Tool) -> bool {
        self.tools.split(' ').any(|name| name == tool.about.name)
    }
}

/// A change of group makes the model read its whole prompt again, so `kept` stays for as long as
/// it holds the tools that the words point to most.
pub(crate) fn choose_group(text: &str, kept: Option<&str>) -> &'static str {
    let leanings = instant::leanings(text);
    let most = leanings.iter().map(|&(_, leaning)| leaning).max().unwrap_or_default();
    let needed = |group: &Group| {
        leanings.iter().filter(|&&(tool, leaning)| leaning == most && most > 0 && group.holds(tool)).count()
    };
    let useful = |group: &Group| -> usize {
        leanings.iter().filter(|(tool, _)| group.holds(tool)).map(|(_, leaning)| leaning * leaning).sum()
    };
    let best =
        GROUPS.iter().min_by_key(|group| Reverse((needed(group) > 0, useful(group)))).unwrap_or(&GROUPS[0]);
    let kept = GROUPS.iter().find(|group| Some(group.name) == kept);
    kept.filter(|kept| needed(kept) >= needed(best)).unwrap_or(best).name
}

/// The tools that are open on the chat's node, or on one that the text names, in registry order.
/// A local model has a `group`, which applies once more tools are open than it can take.
pub(crate) fn offer(
    nodes: &Nodes,
    node: &NodeId,
    audience: &Audience,
    text: &str,
    group: Option<&str>,
) -> Vec<&'static Tool> {
    let said = name_key(text);
    let meant: Vec<_> = nodes
        .all()
        .iter()
        .filter(|other| other.id == *node || said.contains(&name_key(&other.name)))
        .collect();
    let mut tools: Vec<_> = all()
        .iter()
        .filter(|tool| nodes.allows(tool))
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
        assert_eq!(choose_group("and what do you make of that?", None), "general");
        assert_eq!(choose_group("and what do you make of that?", Some("bitcoin")), "bitcoin");
        assert_eq!(choose_group("what do the lnd logs mean?", Some("bitcoin")), "bitcoin");
        assert_eq!(choose_group("should i change my dns?", Some("bitcoin")), "network");
        assert_eq!(choose_group("should i change my dns?", Some("a group of an older version")), "network");
    }
}
