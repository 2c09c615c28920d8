//! Each mode's allowlist and prompt. The lists go by category, so a new tool needs no entry here.

use skerry_protocol::{Category, Mode};

use crate::tools::Tool;

/// The manual, the views and the theme touch no node, and are in every mode.
pub(crate) fn allows(mode: Mode, tool: &Tool) -> bool {
    // Notes are kept on this computer, so saving one changes no node.
    let changes_a_node = tool.writes() && tool.category() != Some(Category::Notes);
    tool.about.categories.iter().all(|&category| has(mode, category))
        && !(mode == Mode::Research && changes_a_node)
}

pub(crate) fn has(mode: Mode, category: Category) -> bool {
    use Category::*;
    let own = match category {
        Files | Media | Notes | Search => Mode::Research,
        Apps | System | Network | Wallet | Bitcoin | AiLocal => Mode::System,
    };
    mode == own || mode == Mode::Auto
}

/// Follows the prompt that all modes share.
pub(crate) fn prompt(mode: Mode) -> &'static str {
    match mode {
        Mode::Auto => "",
        Mode::Help => {
            "\nThis chat is about using Skerry. Search its manual, answer only from that, and name the page."
        }
        Mode::Research => {
            "\nThis chat is for research in the owner's files, media and notes, and on the web. Read before you \
             answer, and name your sources. You cannot change the server."
        }
        Mode::System => {
            "\nThis chat is about running the server. Look at the state and the logs before you propose a change."
        }
    }
}
