//! Which tools a model is shown. Reading them is most of a local model's wait, so it gets one of
//! a few fixed groups, chosen from the owner's words alone.

use skerry_protocol::Access;
use skerry_store::{NodeId, name_key};

use super::{Tool, all};
use crate::Nodes;

const MOST_FOR_LOCAL: usize = 12;

struct Group {
    cues: &'static [&'static str],
    tools: &'static [&'static str],
}

/// The first is used when no cue is heard.
const GROUPS: &[Group] = &[
    Group {
        cues: &[],
        tools: &[
            "apps_list",
            "app_status",
            "app_logs",
            "app_open",
            "app_start",
            "app_stop",
            "app_restart",
            "system_status",
            "disk_status",
            "system_processes",
            "system_history",
            "updates_status",
        ],
    },
    Group {
        cues: &["bright", "dark", "darker", "grid", "light", "lighter", "panel", "settings", "theme", "view"],
        tools: &[
            "apps_list",
            "app_status",
            "app_logs",
            "app_open",
            "app_start",
            "app_stop",
            "app_restart",
            "system_status",
            "disk_status",
            "updates_status",
            "navigate",
            "set_theme",
        ],
    },
];

/// The tools that are open on the chat's node, or on one that the text names, in registry order.
pub(crate) fn offer(nodes: &Nodes, node: &NodeId, text: &str, local: bool) -> Vec<&'static Tool> {
    let needs = if local { Access::Local } else { Access::Cloud };
    let said = name_key(text);
    let meant: Vec<_> = nodes
        .all()
        .iter()
        .filter(|other| other.id == *node || said.contains(&name_key(&other.name)))
        .collect();
    let mut tools: Vec<_> = all()
        .iter()
        .filter(|tool| meant.iter().any(|node| tool.served_by(node) && tool.is_open(node, needs)))
        .collect();
    if local && tools.len() > MOST_FOR_LOCAL {
        let heard = |cue: &&str| {
            text.split(|c: char| !c.is_alphanumeric()).any(|word| word.eq_ignore_ascii_case(cue))
        };
        let group = GROUPS.iter().find(|group| group.cues.iter().any(heard)).unwrap_or(&GROUPS[0]);
        tools.retain(|tool| group.tools.contains(&tool.about.name));
    }
    tools
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn groups_are_small_and_together_hold_exactly_the_registry() {
        assert!(GROUPS.iter().all(|group| group.tools.len() <= MOST_FOR_LOCAL));
        let grouped: BTreeSet<_> = GROUPS.iter().flat_map(|group| group.tools).copied().collect();
        assert_eq!(grouped, all().iter().map(|tool| tool.about.name).collect());
    }
}
