//! Whether this computer is on any network. It reads the interfaces, and sends nothing.

use std::net::IpAddr;

use sysinfo::{InterfaceOperationalState, Networks};

use super::ThisComputer;

/// Bridges and tunnels keep their addresses when the cable is out.
const VIRTUAL: &[&str] = &[
    "br-",
    "cni",
    "docker",
    "lxc",
    "lxd",
    "podman",
    "tailscale",
    "tun",
    "utun",
    "veth",
    "virbr",
    "vmnet",
    "wg",
    "zt",
];

impl ThisComputer {
    /// True if it cannot be told.
    pub fn has_network() -> bool {
        let Ok(interfaces) = Networks::new_with_refreshed_list() else { return true };
        interfaces.iter().any(|(name, interface)| {
            // Some drivers never report a state.
            matches!(
                interface.operational_state(),
                InterfaceOperationalState::Up | InterfaceOperationalState::Unknown
            ) && interface
                .ip_networks()
                .iter()
                .any(|network| leads_out(&name.to_string_lossy(), network.addr))
        })
    }
}

fn leads_out(interface: &str, address: IpAddr) -> bool {
    let is_self_assigned = match address {
        IpAddr::V4(address) => address.is_link_local(),
        IpAddr::V6(address) => address.is_unicast_link_local(),
    };
    !address.is_loopback() && !is_self_assigned && !VIRTUAL.iter().any(|start| interface.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::leads_out;

    #[test]
    fn only_a_real_interface_with_an_assigned_address_counts() {
        let counts = |(interface, address): (&str, &str)| leads_out(interface, address.parse().unwrap());

        assert_eq!([("wlan0", "192.168.1.4"), ("br0", "2001:db8::4")].map(counts), [true; 2]);
        let others =
            [("lo", "127.0.0.1"), ("eth0", "169.254.3.3"), ("eth0", "fe80::1"), ("docker0", "172.17.0.1")];
        assert_eq!(others.map(counts), [false; 4]);
    }
}
