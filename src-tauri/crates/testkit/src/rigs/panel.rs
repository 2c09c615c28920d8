//! A desktop's panel on a private session bus: a tray and a notification server that only take notes.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;
use zbus::{
    blocking::{Connection, Proxy, connection::Builder, proxy},
    interface,
    proxy::CacheProperties,
    zvariant::{OwnedValue, Value},
};

use super::Keyring;

const NOTIFICATIONS: &str = "org.freedesktop.Notifications";
const NOTIFICATIONS_PATH: &str = "/org/freedesktop/Notifications";

/// An id, its properties and its children.
type Layout = (i32, HashMap<String, OwnedValue>, Vec<OwnedValue>);

pub struct Panel {
    bus: Connection,
    item: Arc<Mutex<Option<String>>>,
    shown: Arc<Mutex<Vec<Notification>>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Notification {
    pub id: u32,
    pub summary: String,
    /// As markup, which this server says that it reads.
    pub body: String,
    /// Keys and labels in turn.
    pub actions: Vec<String>,
}

struct Watcher(Arc<Mutex<Option<String>>>);
struct Server(Arc<Mutex<Vec<Notification>>>);

#[interface(name = "org.kde.StatusNotifierWatcher")]
impl Watcher {
    fn register_status_notifier_item(&self, service: String) {
        *self.0.lock() = Some(service);
    }

    #[zbus(property)]
    fn is_status_notifier_host_registered(&self) -> bool {
        true
    }
}

#[interface(name = "org.freedesktop.Notifications")]
impl Server {
    fn get_capabilities(&self) -> Vec<&str> {
        vec!["actions", "body", "body-markup"]
    }

    #[allow(clippy::too_many_arguments, reason = "the protocol's own")]
    fn notify(
        &self,
        _app: &str,
        _replaces: u32,
        _icon: &str,
        summary: String,
        body: String,
        actions: Vec<String>,
        _hints: HashMap<String, OwnedValue>,
        _timeout: i32,
    ) -> u32 {
        let mut shown = self.0.lock();
        let id = shown.len() as u32 + 1;
        shown.push(Notification { id, summary, body, actions });
        id
    }
}

impl Panel {
    pub fn start(session: &Keyring) -> Self {
        let (item, shown) = (Arc::default(), Arc::default());
        let join = || {
            Builder::address(session.bus_address().as_str())?
                .serve_at("/StatusNotifierWatcher", Watcher(Arc::clone(&item)))?
                .serve_at(NOTIFICATIONS_PATH, Server(Arc::clone(&shown)))?
                .name(NOTIFICATIONS)?
                .name("org.kde.StatusNotifierWatcher")?
                .build()
        };
        Self { bus: join().expect("the panel joins the bus"), item, shown }
    }

    pub fn notifications(&self) -> Vec<Notification> {
        self.shown.lock().clone()
    }

    pub fn press(&self, notification: &Notification, action: &str) {
        assert!(notification.actions.iter().step_by(2).any(|key| key == action), "{notification:?}");
        let click = (notification.id, action);
        self.bus
            .emit_signal(None::<&str>, NOTIFICATIONS_PATH, NOTIFICATIONS, "ActionInvoked", &click)
            .expect("the click is sent");
    }

    /// What clicks the entry, which is false if the menu has been rebuilt since.
    pub fn entry(&self, label: &str) -> Option<impl FnOnce() -> bool + use<>> {
        let (id, _) = self.entries().into_iter().find(|(_, shown)| shown.trim() == label)?;
        let menu = self.menu_object()?;
        Some(move || menu.call_method("Event", &(id, "clicked", Value::from(0), 0_u32)).is_ok())
    }

    pub fn click_icon(&self) {
        self.icon_object()
            .expect("there is an icon")
            .call_method("Activate", &(0, 0))
            .expect("it is clicked");
    }

    /// Its width, and its pixels as ARGB.
    pub fn icon(&self) -> Option<(usize, Vec<u8>)> {
        let mut sizes: Vec<(i32, i32, Vec<u8>)> = self.icon_object()?.get_property("IconPixmap").ok()?;
        sizes.pop().map(|(width, _, pixels)| (width as usize, pixels))
    }

    fn entries(&self) -> Vec<(i32, String)> {
        let whole = (0, -1, ["label"].as_slice());
        let reply =
            self.menu_object().and_then(|menu| menu.call::<_, _, (u32, Layout)>("GetLayout", &whole).ok());
        reply.map(|(_, root)| labelled(root)).unwrap_or_default()
    }

    fn icon_object(&self) -> Option<Proxy<'static>> {
        self.object("/StatusNotifierItem", "org.kde.StatusNotifierItem")
    }

    fn menu_object(&self) -> Option<Proxy<'static>> {
        self.object("/MenuBar", "com.canonical.dbusmenu")
    }

    fn object(&self, path: &'static str, interface: &'static str) -> Option<Proxy<'static>> {
        let owner = self.item.lock().clone()?;
        let builder = proxy::Builder::new(&self.bus).cache_properties(CacheProperties::No);
        builder.destination(owner).ok()?.path(path).ok()?.interface(interface).ok()?.build().ok()
    }
}

impl Drop for Panel {
    fn drop(&mut self) {
        let _ = self.bus.clone().close();
    }
}

fn labelled((id, properties, children): Layout) -> Vec<(i32, String)> {
    let label = properties.get("label").and_then(|label| <&str>::try_from(label).ok());
    let own = label.map(|label| (id, label.to_owned()));
    let children = children.into_iter().map(|child| Layout::try_from(child).expect("a child is a layout"));
    own.into_iter().chain(children.flat_map(labelled)).collect()
}
