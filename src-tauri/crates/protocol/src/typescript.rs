//! Writes the wire types as one TypeScript module.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::*;

pub fn typescript() -> String {
    // Every integer here fits a double, and JSON has no bigint.
    let mut found = Declarations { config: Config::new().with_large_int("number"), by_name: BTreeMap::new() };
    found.visit::<EverydayRequest>();
    found.visit::<EverydayReplies>();
    found.visit::<ManageRequest>();
    found.visit::<ManageReplies>();
    found.visit::<ConfirmRequest>();
    found.visit::<ConfirmReplies>();
    found.visit::<TerminalRequest>();
    found.visit::<TerminalReplies>();
    found.visit::<Ask>();
    found.visit::<DesktopChange>();
    found.visit::<DesktopState>();
    found.visit::<Update>();
    found.visit::<ModeInfo>();
    found.visit::<SettingsPage>();

    let mut module = String::from("// Generated from skerry-protocol by `make types`. Do not edit.\n");
    for declaration in found.by_name.values() {
        module.push('\n');
        module.extend(declaration.lines().flat_map(|line| [line.trim_end(), "\n"]));
    }
    module += &format!("\nexport const USUAL_CALLS_A_MINUTE = {USUAL_CALLS_A_MINUTE};\n");
    module += &format!("\nexport const MAX_LIST_ITEMS = {MAX_LIST_ITEMS};\n");
    module += &format!("\nexport const TEMPORARY_PREFIX = {TEMPORARY_PREFIX:?};\n");
    let modes = Mode::ALL.map(|mode| format!("  {mode}: {},\n", serde_json::json!(mode.info()))).concat();
    module += &format!("\nexport const MODES: Record<Mode, ModeInfo> = {{\n{modes}}};\n");
    module + &format!("\nexport const MAX_MESSAGE_BYTES = {MAX_MESSAGE_BYTES};\n")
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&self.config));
        if self.by_name.insert(T::ident(&self.config), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}
