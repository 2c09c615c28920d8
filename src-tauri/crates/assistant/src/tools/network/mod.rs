//! The `network` category.

register! {
    status,
    mesh,
    messages,
    peers,
}

use skerry_nodes::Radio;

/// What keeps the mesh from working, and the next step.
fn radio_fault(place: &str, radio: Radio) -> Option<String> {
    match radio {
        Radio::Connected => None,
        Radio::Off => Some(format!("The mesh on {place} is off. Turn it on in the node's dashboard.")),
        Radio::Missing => Some(format!("The mesh on {place} has no radio. Plug one in.")),
        Radio::Disconnected => Some(format!("The mesh radio on {place} is not connected. Check its cable.")),
    }
}
