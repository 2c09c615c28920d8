//! Notices when a model says that it changed something, so that the core can say otherwise. It goes
//! by English words and can miss a claim; the receipts are what count.

/// A word of change, and the tools that could have made it true.
const CHANGES: &[(&[&str], &[&str])] = &[
    (&["restarted", "rebooted", "bounced"], &["app_restart"]),
    (&["stopped", "shut"], &["app_stop"]),
    (&["started"], &["app_start", "app_restart", "app_install"]),
    (&["installed"], &["app_install"]),
    (&["updated", "upgraded"], &["app_update", "settings_set"]),
    (&["changed", "set", "renamed"], &["settings_set"]),
    (&["turned", "switched", "enabled", "disabled"], &["settings_set", "app_start", "app_stop"]),
    (&["saved"], &["note_save"]),
    (&["deleted", "removed", "uninstalled", "sent", "paid"], &[]),
];

/// One of these shortly before or after it makes it a report of an act rather than of a state.
const BEFORE: &[&str] = &["i", "ve", "been", "now", "successfully"];
const AFTER: &[&str] = &["successfully"];

/// `tried` holds the write tools that this turn called, each of which has its own receipt or refusal.
pub(super) fn correction(reply: &str, tried: &[&str]) -> Option<&'static str> {
    let reply = reply.to_lowercase();
    let words: Vec<_> = reply.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let is_unfounded = |(at, word): (usize, &&str)| {
        let is_claim = at == 0
            || words[at.saturating_sub(2)..at].iter().any(|before| BEFORE.contains(before))
            || words.get(at + 1).is_some_and(|after| AFTER.contains(after));
        is_claim
            && CHANGES
                .iter()
                .any(|(said, tools)| said.contains(word) && !tools.iter().any(|tool| tried.contains(tool)))
    };
    words.iter().enumerate().any(is_unfounded).then_some(match tried {
        [] => "Skerry changed nothing in this turn.",
        _ => "Skerry changed nothing in this turn but what has a receipt above.",
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_needs_a_write_of_its_own_kind() {
        for reply in [
            "I installed Gitea. Done!",
            "LND is now stopped.",
            "Wi-Fi has been turned off.",
            "I've just restarted it",
            "Restarted.",
        ] {
            assert!(
                correction(reply, &[]).is_some() && correction(reply, &["note_save"]).is_some(),
                "{reply}"
            );
        }
        assert_eq!(correction("LND restarted successfully.", &["app_restart"]), None);
        assert_eq!(correction("13 apps are installed, and Ollama is stopped.", &[]), None);
    }
}
