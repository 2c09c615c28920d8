//! The core's sentences, for a notification or a native dialog.

/// The core sets commands in backticks, which only a page can draw as code.
pub fn quote_commands(sentence: &str) -> String {
    sentence.replace('`', "\"")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_stands_in_quotes() {
        assert_eq!(quote_commands("Run `skerry doctor`."), "Run \"skerry doctor\".");
    }
}
