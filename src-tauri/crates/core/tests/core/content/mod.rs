mod artwork;
mod asking;
mod peers;
mod sources;

use skerry_protocol::*;

use crate::rig::Rig;

fn of_kind(kind: MediaKind) -> ContentQuery {
    ContentQuery { kind: Some(kind), limit: 100, ..ContentQuery::default() }
}

async fn kept(rig: &Rig, query: ContentQuery) -> ContentPage {
    rig.chat.content(query).await.unwrap()
}

async fn fresh(rig: &Rig, query: ContentQuery) -> ContentPage {
    rig.chat.refresh_content(None, true).await.unwrap();
    kept(rig, query).await
}

fn titles(page: &ContentPage) -> Vec<&str> {
    page.items.iter().map(|item| item.title.as_str()).collect()
}

fn source<'a>(page: &'a ContentPage, name: &str) -> &'a ContentSource {
    page.sources.iter().find(|source| source.name == name).unwrap_or_else(|| panic!("no {name}: {page:#?}"))
}

async fn open_this_computer(rig: &Rig) {
    rig.settings
        .set_access(Some("This computer".into()), vec![Category::Media], Access::Local)
        .await
        .unwrap();
}
