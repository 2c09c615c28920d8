//! Every RPC method that Skerry can send. The list is closed on purpose: the node would as readily
//! reveal its seed or spend its coins.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    IsSetUp,
    Login,
    LoginTotp,
    LoginBackup,
    Logout,
    CreateDeviceToken,
    RevokeDeviceToken,

    State,
    ContainerStatus,
    ContainerLogs,
    Stats,
    DiskStatus,
    Temperature,
    Processes,
    History,
    UpdateStatus,
    UpdateCheck,

    Start,
    Stop,
    Restart,
}

impl Method {
    pub fn name(self) -> &'static str {
        match self {
            Self::IsSetUp => "auth.isSetup",
            Self::Login => "auth.login",
            Self::LoginTotp => "auth.login.totp",
            Self::LoginBackup => "auth.login.backup",
            Self::Logout => "auth.logout",
            Self::CreateDeviceToken => "auth.createDeviceToken",
            Self::RevokeDeviceToken => "auth.revokeDeviceToken",

            Self::State => "server.get-state",
            Self::ContainerStatus => "container-status",
            Self::ContainerLogs => "container-logs",
            Self::Stats => "system.stats",
            Self::DiskStatus => "system.disk-status",
            Self::Temperature => "system.temperature",
            Self::Processes => "system.processes",
            Self::History => "monitoring.history",
            Self::UpdateStatus => "update.status",
            Self::UpdateCheck => "update.check",

            Self::Start => "package.start",
            Self::Stop => "package.stop",
            Self::Restart => "package.restart",
        }
    }
}
