//! Every setting that Skerry can read or change.

use skerry_protocol::Category::{Bitcoin, Network, System};

use super::{
    OFF, ON,
    Parameter::{Key, Service},
    Setting,
    Takes::{Name, OneOf, Switch},
};
use crate::archipelago::method::Method;

const ANY: &[&str] = &[];
const RESOLVERS: &[&str] = &["cloudflare", "google", "quad9", "mullvad"];

pub static SETTINGS: &[Setting] = &[
    Setting {
        name: "name",
        title: "the name",
        category: System,
        takes: Name,
        read: Some((Method::State, "/data/server-info/name")),
        write: (Method::SetName, Key("name")),
        effects: &[
            (
                ANY,
                "The node's .local address changes with its name, so bookmarks and wallets that use the old one stop working.",
            ),
            (
                ANY,
                "The node makes a new TLS key and certificate. Browsers warn about it, and over HTTPS Skerry asks you to accept it.",
            ),
            (ANY, "The node's peers are told the new name."),
        ],
    },
    Setting {
        name: "update_schedule",
        title: "the update schedule",
        category: System,
        takes: OneOf(&["manual", "daily_check", "auto_apply"]),
        read: Some((Method::UpdateSchedule, "/schedule")),
        write: (Method::SetUpdateSchedule, Key("schedule")),
        effects: &[
            (&["manual"], "The node no longer looks for system updates by itself."),
            (&["daily_check"], "The node looks for system updates daily, and installs none by itself."),
            (&["auto_apply"], "The node installs system updates unattended, without asking you."),
        ],
    },
    kiosk(
        "kiosk_preset",
        "the kiosk display size",
        "/preset",
        "preset",
        &["auto", "large", "balanced", "native"],
    ),
    kiosk(
        "kiosk_graphics",
        "the kiosk graphics",
        "/graphics",
        "graphics",
        &["auto", "performance", "quality"],
    ),
    Setting {
        name: "visibility",
        title: "the visibility",
        category: Network,
        takes: OneOf(&["hidden", "discoverable", "public"]),
        read: Some((Method::Visibility, "/visibility")),
        write: (Method::SetVisibility, Key("visibility")),
        effects: &[(
            ANY,
            "The node only stores this choice: the change itself publishes and withdraws nothing.",
        )],
    },
    Setting {
        name: "wifi_radio",
        title: "the Wi-Fi radio",
        category: Network,
        takes: Switch,
        read: None,
        write: (Method::SetWifiRadio, Key("enabled")),
        effects: &[
            (
                &[OFF],
                "If the node is on Wi-Fi, this cuts Skerry's own connection to it. Turning Wi-Fi on again then takes a cable or the node's own screen.",
            ),
            (ANY, "The node does not report its Wi-Fi radio, so Skerry cannot read the result back."),
        ],
    },
    Setting {
        name: "dns",
        title: "the DNS provider",
        category: Network,
        takes: OneOf(&["system", "cloudflare", "google", "quad9", "mullvad"]),
        read: Some((Method::Dns, "/provider")),
        write: (Method::SetDns, Key("provider")),
        effects: &[
            (RESOLVERS, "That provider sees the names that the node looks up."),
            (&["system"], "The node uses the DNS servers that its network gives it."),
        ],
    },
    Setting {
        name: "mesh_only",
        title: "the off-grid mode",
        category: Network,
        takes: Switch,
        read: Some((Method::TransportStatus, "/mesh_only")),
        write: (Method::SetTransportMode, Key("mesh_only")),
        effects: &[(
            &[ON],
            "The node talks to peers over its mesh radio only, so those out of radio reach are cut off.",
        )],
    },
    transport("transport_federation", "the transport for federation", "/federation", "federation"),
    transport("transport_peers", "the transport for peers", "/peers", "peers"),
    transport("transport_peer_files", "the transport for peers' files", "/peer_files", "peer_files"),
    transport("transport_messaging", "the transport for messages", "/messaging", "messaging"),
    transport(
        "transport_mesh_file_sharing",
        "the transport for mesh file sharing",
        "/mesh_file_sharing",
        "mesh_file_sharing",
    ),
    Setting {
        effects: &[
            (
                &[ON],
                "The first time that this is turned on, the node creates relay credentials and restarts Bitcoin. Apps that use it, such as LND, lose their backend meanwhile.",
            ),
            (&[ON], "Peers that you approve in the node's dashboard can relay through your Bitcoin."),
            (&[OFF], "Peers can no longer relay through your Bitcoin."),
        ],
        ..relay("bitcoin_relay", "the Bitcoin relay", "/settings/enabled_for_peers", "enabled_for_peers")
    },
    Setting {
        effects: &[(&[ON], "Peers can ask to use the relay. You answer them in the node's dashboard.")],
        ..relay(
            "relay_peer_requests",
            "the relay's intake of peer requests",
            "/settings/allow_peer_requests",
            "allow_peer_requests",
        )
    },
    Setting {
        effects: &[
            (
                &[ON],
                "Plain HTTP is not encrypted, so others on the way can read the relay's credentials and traffic.",
            ),
            CUTS_OFF,
        ],
        ..relay("relay_http", "the relay over HTTP", "/settings/allow_http", "allow_http")
    },
    relay("relay_https", "the relay over HTTPS", "/settings/allow_https", "allow_https"),
    relay("relay_tor", "the relay over Tor", "/settings/allow_tor", "allow_tor"),
];

const CUTS_OFF: (&[&str], &str) = (&[OFF], "Peers can no longer reach the relay this way.");

type Text = &'static str;

const fn kiosk(name: Text, title: Text, pointer: Text, key: Text, choices: &'static [Text]) -> Setting {
    Setting {
        name,
        title,
        category: System,
        takes: OneOf(choices),
        read: Some((Method::Kiosk, pointer)),
        write: (Method::SetKiosk, Key(key)),
        effects: &[(ANY, "The kiosk on the node's own screen restarts.")],
    }
}

const fn transport(name: Text, title: Text, pointer: Text, service: Text) -> Setting {
    Setting {
        name,
        title,
        category: Network,
        takes: OneOf(&["auto", "fips", "tor"]),
        read: Some((Method::TransportPreferences, pointer)),
        write: (Method::SetTransportPreference, Service(service)),
        effects: &[(
            &["fips", "tor"],
            "Peers that cannot be reached that way may be cut off from this service.",
        )],
    }
}

const fn relay(name: Text, title: Text, pointer: Text, key: Text) -> Setting {
    Setting {
        name,
        title,
        category: Bitcoin,
        takes: Switch,
        read: Some((Method::Relay, pointer)),
        write: (Method::SetRelay, Key(key)),
        effects: &[CUTS_OFF],
    }
}
