//! A rename, which also changes the host name and, a moment later, the certificate.

use serde_json::json;

use crate::{
    node::methods::{Answer, Call},
    server::Certificate,
};

pub fn set_name(call: &mut Call) -> Answer {
    let name = call.text("name")?.trim();
    if !(1..=64).contains(&name.len()) {
        return Err("name must be 1-64 characters".to_owned());
    }
    let words: Vec<_> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let hostname =
        if words.is_empty() { "archipelago".to_owned() } else { words.join("-").to_ascii_lowercase() };
    let reply =
        json!({ "name": name, "hostname": hostname, "hostname_updated": true, "hostname_error": null });

    let state = &mut *call.state;
    if !state.settings.ignores_writes {
        (state.system.name, state.settings.hostname) = (Some(name.to_owned()), hostname);
        state.publish();
        let (server, delay) = (state.settings.server.clone(), state.settings.certificate_delay);
        state.daemon.spawn(async move {
            tokio::time::sleep(delay).await;
            if let Some(server) = server.upgrade().filter(|server| server.fingerprint().is_some()) {
                server.set_certificate(Some(Certificate::self_signed()));
            }
        });
    }
    Ok(reply)
}
