#[test]
fn the_ui_has_the_current_types() {
    let committed = include_str!("../../../../ui/src/protocol.ts");
    assert!(committed == skerry_protocol::typescript(), "ui/src/protocol.ts is stale: run `make types`");
}
