//! The node's settings, with their traps.

mod relay;
mod rename;

use std::{collections::BTreeMap, sync::Weak, time::Duration};

use serde_json::{Value, json};

use super::{
    SimNode,
    methods::{Answer, Call, Method, read, write},
    planted,
};
use crate::server::Server;

pub(super) const METHODS: &[Method] = &[
    write("server.set-name", rename::set_name),
    read("network.get-visibility", visibility),
    write("network.set-visibility", set_visibility),
    read("transport.preferences", |call| Ok(json!(call.state.settings.transports))),
    write("transport.set-preference", set_transport),
    read("transport.status", transport_status),
    write("transport.set-mode", set_mode),
    write("network.set-wifi-radio", set_wifi_radio),
    read("system.kiosk-display.get", kiosk),
    write("system.kiosk-display.set", set_kiosk),
    read("update.get-schedule", |call| Ok(json!({ "schedule": call.state.settings.update_schedule }))),
    write("update.set-schedule", set_schedule),
    read("network.dns-status", dns),
    write("network.configure-dns", set_dns),
    read("bitcoin.relay-status", relay::status).without_csrf(),
    write("bitcoin.relay-update-settings", relay::update),
];

const DNS_SERVER: &str = "192.168.77.53";

pub(super) const PLANTED: &[&str] = &[DNS_SERVER, relay::ENDPOINT, relay::PASSWORD, relay::PEER_KEY];

#[derive(Clone)]
pub struct SimSettings {
    pub hostname: String,
    pub visibility: &'static str,
    pub transports: BTreeMap<&'static str, &'static str>,
    pub mesh_only: bool,
    pub wifi_radio: bool,
    pub has_kiosk: bool,
    pub kiosk_preset: &'static str,
    pub kiosk_graphics: &'static str,
    pub update_schedule: &'static str,
    pub dns: &'static str,
    pub relay: BTreeMap<&'static str, bool>,
    pub has_relay_credentials: bool,
    /// Writes are acknowledged as usual and change nothing.
    pub ignores_writes: bool,
    /// From a rename to its new certificate. Zero races the reply.
    pub certificate_delay: Duration,
    server: Weak<Server>,
}

impl Default for SimSettings {
    fn default() -> Self {
        let services = ["federation", "peers", "peer_files", "messaging", "mesh_file_sharing"];
        Self {
            hostname: planted::HOSTNAME.to_owned(),
            visibility: "hidden",
            transports: services
                .map(|service| (service, if service == "peer_files" { "tor" } else { "auto" }))
                .into(),
            mesh_only: false,
            wifi_radio: true,
            has_kiosk: true,
            kiosk_preset: "auto",
            kiosk_graphics: "auto",
            update_schedule: "daily_check",
            dns: "system",
            relay: relay::SWITCHES.into(),
            has_relay_credentials: false,
            ignores_writes: false,
            certificate_delay: Duration::from_millis(200),
            server: Weak::new(),
        }
    }
}

impl SimSettings {
    pub(super) fn serve_on(&mut self, server: Weak<Server>) {
        self.server = server;
    }
}

impl SimNode {
    pub fn settings(&self) -> SimSettings {
        self.state.read(|state| state.settings.clone())
    }

    pub fn edit_settings(&self, change: impl FnOnce(&mut SimSettings)) {
        self.state.edit(|state| change(&mut state.settings));
    }
}

fn store(call: &mut Call, change: impl FnOnce(&mut SimSettings)) {
    if !call.state.settings.ignores_writes {
        change(&mut call.state.settings);
    }
}

fn choice(call: &Call, key: &str, choices: &[&'static str]) -> Result<&'static str, String> {
    let given = call.text(key)?;
    choices.iter().copied().find(|choice| *choice == given).ok_or_else(|| format!("Invalid {key}: {given}"))
}

/// For the handlers whose own words do not survive sanitising.
fn generic(error: String) -> String {
    error.to_lowercase()
}

fn switch(call: &Call, key: &str) -> Result<bool, String> {
    call.params[key].as_bool().ok_or_else(|| format!("Missing {key}"))
}

fn visibility(call: &mut Call) -> Answer {
    Ok(json!({ "visibility": call.state.settings.visibility, "tor_address": planted::ONION }))
}

fn set_visibility(call: &mut Call) -> Answer {
    call.text("visibility")?;
    let visibility = choice(call, "visibility", &["discoverable", "public"]).unwrap_or("hidden");
    store(call, |settings| settings.visibility = visibility);
    Ok(json!({ "visibility": visibility, "published": false, "reason": "Publishing is a separate step" }))
}

fn set_transport(call: &mut Call) -> Answer {
    let mut transports = call.state.settings.transports.clone();
    let service = choice(call, "service", &Vec::from_iter(transports.keys().copied()))?;
    transports.insert(service, choice(call, "pref", &["auto", "fips", "tor"])?);
    store(call, |settings| settings.transports = transports.clone());
    Ok(json!(transports))
}

fn transport_status(call: &mut Call) -> Answer {
    let transports = ["mesh", "fips", "tor"].map(|kind| json!({ "kind": kind, "available": true }));
    Ok(json!({ "transports": transports, "mesh_only": call.state.settings.mesh_only, "peer_count": 3 }))
}

fn set_mode(call: &mut Call) -> Answer {
    let mesh_only = switch(call, "mesh_only")?;
    store(call, |settings| settings.mesh_only = mesh_only);
    Ok(json!({ "mesh_only": mesh_only, "configured": true }))
}

fn set_wifi_radio(call: &mut Call) -> Answer {
    let enabled = switch(call, "enabled")?;
    store(call, |settings| settings.wifi_radio = enabled);
    Ok(json!({ "ok": true, "enabled": enabled }))
}

fn kiosk(call: &mut Call) -> Answer {
    let SimSettings { has_kiosk, kiosk_preset, kiosk_graphics, .. } = call.state.settings;
    Ok(json!({ "has_kiosk": has_kiosk, "preset": kiosk_preset, "graphics": kiosk_graphics }))
}

fn set_kiosk(call: &mut Call) -> Answer {
    let optional = |key, choices| call.params.get(key).map(|_| choice(call, key, choices)).transpose();
    let preset = optional("preset", &["auto", "large", "balanced", "native"]).map_err(generic)?;
    let graphics = optional("graphics", &["auto", "performance", "quality"]).map_err(generic)?;
    store(call, |settings| {
        settings.kiosk_preset = preset.unwrap_or(settings.kiosk_preset);
        settings.kiosk_graphics = graphics.unwrap_or(settings.kiosk_graphics);
    });
    Ok(json!({ "preset": preset, "graphics": graphics, "applied": true }))
}

fn set_schedule(call: &mut Call) -> Answer {
    let schedule = choice(call, "schedule", &["manual", "daily_check", "auto_apply"])?;
    store(call, |settings| settings.update_schedule = schedule);
    Ok(json!({ "schedule": schedule }))
}

fn dns(call: &mut Call) -> Answer {
    let mut reply = dns_facts(call.state.settings.dns);
    reply["resolv_conf_servers"] = json!([DNS_SERVER]);
    Ok(reply)
}

fn set_dns(call: &mut Call) -> Answer {
    let providers = ["system", "cloudflare", "google", "quad9", "mullvad", "custom"];
    let provider = choice(call, "provider", &providers).map_err(generic)?;
    store(call, |settings| settings.dns = provider);
    let mut reply = dns_facts(provider);
    reply["ok"] = true.into();
    Ok(reply)
}

fn dns_facts(provider: &str) -> Value {
    json!({ "provider": provider, "servers": [DNS_SERVER], "doh_enabled": false, "doh_url": null })
}
