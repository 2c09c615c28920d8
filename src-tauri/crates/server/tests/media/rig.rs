use std::time::Duration;

use skerry_core::{Caller, Config, Core, Door, Home, Host, Secrets};
use skerry_protocol::*;
use skerry_server::MediaPort;
use skerry_testkit::{ApiClient, ApiResponse, BOATHOUSE, RefusingAddress, SimItem, SimNode};
use tempfile::TempDir;

pub const NODE: &str = "attic";

/// A desktop's core, with a node whose media is open.
pub struct Rig {
    pub node: SimNode,
    pub core: Core,
    pub chat: Door,
    pub settings: Door,
    pub config: Config,
    pub scratch: TempDir,
    _nowhere: RefusingAddress,
}

impl Rig {
    pub async fn start() -> Self {
        let (scratch, nowhere, node) =
            (TempDir::new().unwrap(), RefusingAddress::reserve(), SimNode::start());
        let config = Config {
            home: Home::at(scratch.path().join("home")).unwrap(),
            host: Host::Desktop,
            secrets: Secrets::in_memory(),
            docker_host: Some(nowhere.docker_host()),
            ollama_host: Some(nowhere.url()),
        };
        let core = Core::open(config.clone()).unwrap();
        MediaPort::reserve().unwrap().give_to(&core);
        let (chat, settings) = (core.door(Caller::ChatWindow), core.door(Caller::SettingsWindow));
        let login = Login { password: Entered::new(node.password()), code: None };
        settings.add_node(NODE.into(), node.url(), login, false).await.unwrap();
        let rig = Self { node, core, chat, settings, config, scratch, _nowhere: nowhere };
        rig.set(Category::Media, Access::Local).await;
        rig
    }

    pub async fn set(&self, category: Category, access: Access) {
        self.settings.set_access(None, vec![category], access).await.unwrap();
    }

    pub fn node_file(&self, path: &str, content: &[u8]) -> MediaRef {
        self.node.put_file(path, content);
        MediaRef::File { node: NODE.into(), path: path.into() }
    }

    pub async fn peers_file(&self, name: &str, content: &[u8], price_sats: Option<u64>) -> MediaRef {
        self.node.peer_shares(BOATHOUSE, SimItem { price_sats, ..SimItem::new(name, content) });
        self.listed(name).await.media.unwrap()
    }

    /// As a grid would show it now.
    pub async fn listed(&self, file_name: &str) -> ContentItem {
        self.chat.refresh_content(None, true).await.unwrap();
        let page = self.chat.content(ContentQuery { limit: 1000, ..ContentQuery::default() }).await.unwrap();
        page.items.into_iter().find(|item| item.file_name == file_name).expect("it is listed")
    }

    pub async fn address(&self, wanted: MediaUse) -> Reply<String> {
        match self.chat.media_addresses(vec![wanted]).await.unwrap().remove(0) {
            MediaAddress::Ready { url } => Ok(url),
            MediaAddress::Refused { problem } => Err(problem),
        }
    }

    pub async fn play(&self, media: &MediaRef) -> Reply<String> {
        self.address(MediaUse::Play { media: media.clone() }).await
    }

    pub async fn played(&self, media: &MediaRef) -> Vec<u8> {
        body(get(&self.play(media).await.unwrap(), &[]).await).await
    }
}

/// No two places in it are alike, so a part from the wrong place shows.
pub fn recording(length: usize) -> Vec<u8> {
    (0_u32..).flat_map(u32::to_le_bytes).take(length).collect()
}

pub async fn get(url: &str, headers: &[(&str, &str)]) -> ApiResponse {
    let request = ApiClient::new(url, None).get("");
    headers.iter().fold(request, |request, (name, value)| request.header(*name, *value)).send().await.unwrap()
}

pub async fn body(reply: ApiResponse) -> Vec<u8> {
    reply.error_for_status().unwrap().bytes().await.unwrap().into()
}

/// Looks again after each of the core's updates, so it also proves that the change is announced.
pub async fn until<T>(core: &Core, look: impl AsyncFn() -> Option<T>) -> T {
    let mut updates = core.updates();
    loop {
        if let Some(found) = look().await {
            return found;
        }
        let _ = tokio::time::timeout(Duration::from_secs(60), updates.recv()).await.expect("waited in vain");
    }
}
