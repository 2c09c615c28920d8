//! Nodes as the doors know them. Requests name a node by its name.

use std::fmt;

use crate::Grant;

wire! {
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum NodeKind { Archipelago, ThisComputer }

    /// The state of the desktop's live connection to a node.
    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Link {
        /// Nothing follows the node, as on the command line with no desktop.
        Unknown,
        Connecting,
        Online,
        Offline,
        SignedOut,
        CertificateChanged,
        /// See the error code of the same name.
        Moved,
    }

    pub struct NodeInfo {
        pub name: String,
        pub kind: NodeKind,
        pub current: bool,
        pub link: Link,
        /// All ten categories.
        pub grants: Vec<Grant>,
    }

    /// A node with its address, for the settings window and the command line.
    pub struct NodeDetails {
        #[serde(flatten)]
        pub info: NodeInfo,
        /// The first of `addresses`.
        pub url: Option<String>,
        /// In the order in which they are tried.
        pub addresses: Vec<String>,
        /// The SOCKS proxy through which onion addresses are reached.
        pub proxy: Option<String>,
        /// The pinned certificate's SHA-256, or `null` over plain HTTP.
        pub fingerprint: Option<String>,
    }

    pub struct Certificates {
        pub pinned: String,
        pub presented: String,
    }

    /// A plain HTTP address whose name no longer resolves to where the owner agreed.
    pub struct Move {
        pub address: String,
        pub from: Vec<String>,
        pub to: Vec<String>,
    }

    /// A folder on this computer that the `files` category shows.
    pub struct Folder {
        /// Its name at the top of every path inside it.
        pub name: String,
        pub path: String,
    }

    pub struct Login {
        pub password: Entered,
        /// A six-digit TOTP code or a backup code.
        pub code: Option<Entered>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum AppState {
        Running,
        /// Stopped on purpose, or never started.
        Stopped,
        /// Ended by itself.
        Exited,
        Paused,
        Starting,
        Stopping,
        Restarting,
        Installing,
        Updating,
        Removing,
        /// Making or restoring a backup.
        BackingUp,
        Unknown,
    }

    /// One line of `skerry doctor`.
    pub struct Check {
        pub name: String,
        pub state: CheckState,
        /// What was found and, unless all is well, the next step.
        pub detail: String,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum CheckState {
        Ok,
        /// Something optional is missing.
        Note,
        Failed,
    }
}

/// A secret on its way from the owner's keyboard to the core. It never prints.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
pub struct Entered(String);

impl Entered {
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Entered {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Entered(..)")
    }
}
