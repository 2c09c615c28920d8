//! `media`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use skerry_core::bytes;
use skerry_protocol::{
    ContentItem, ContentOrigin, ContentQuery, ContentSort, ContentSource, Everyday, MAX_PAGE_ITEMS, Manage,
    MediaKind, Price, Reply,
};

use super::{Context, fetching};
use crate::readable::{Ink, Line};

#[derive(Args)]
pub struct MediaArgs {
    /// Words that must all be found
    text: Vec<String>,
    /// `song` lists shared songs; `skerry music` has your own
    #[arg(long)]
    kind: Option<Kind>,
    #[arg(long)]
    from: Option<Origin>,
    #[arg(long, default_value = "title")]
    sort: Sort,
    /// Ask every source again, even one that answered in the last minute
    #[arg(long)]
    refresh: bool,
    /// Show the last listings, and contact nothing
    #[arg(long, conflicts_with = "refresh")]
    offline: bool,
    /// Save the one item found into this folder. Run it again to carry on after a break
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// Show the one item found in the desktop app's Purchases, to buy it there
    #[arg(long, conflicts_with = "save")]
    buy: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Film,
    Song,
    Podcast,
    Image,
    File,
}

#[derive(Clone, Copy, ValueEnum)]
enum Origin {
    Local,
    Node,
    Peers,
    Owned,
    Indeehub,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sort {
    Title,
    Name,
    Added,
    Year,
    Size,
}

pub async fn run(context: &Context<'_>, args: MediaArgs) -> Reply<()> {
    let Context { core, out, node } = context;
    if !args.offline {
        if matches!(args.kind, Some(Kind::Podcast)) {
            core.scan_music(node.clone(), false).await?;
        }
        core.refresh_content(node.clone(), args.refresh).await?;
    }
    let (mut query, mut items) = (ContentQuery { node: node.clone(), ..args.query() }, Vec::new());
    let sources = loop {
        let page = core.content(query.clone()).await?;
        items.extend(page.items);
        query.offset += query.limit;
        if query.offset >= page.total {
            break page.sources;
        }
    };
    if let Some(folder) = &args.save {
        return fetching::save(context, &items, folder).await;
    }
    if args.buy {
        return fetching::buy(context, &items).await;
    }
    out.listing(&items, &["TITLE", "YEAR", "SIZE", "WHERE"], |item| row(item, &sources), "Nothing found.");
    for source in sources.iter().filter(|source| query.origin.is_none_or(|origin| origin == source.origin)) {
        if let Some(problem) = &source.problem {
            out.note(Line::inked(&format!("{}: ", source.name), Ink::Warning).plain(problem));
        }
    }
    Ok(())
}

impl MediaArgs {
    fn query(&self) -> ContentQuery {
        let kind = self.kind.map(|kind| match kind {
            Kind::Film => MediaKind::Film,
            Kind::Song => MediaKind::Song,
            Kind::Podcast => MediaKind::Podcast,
            Kind::Image => MediaKind::Image,
            Kind::File => MediaKind::File,
        });
        let origin = self.from.map(|origin| match origin {
            Origin::Local => ContentOrigin::Local,
            Origin::Node => ContentOrigin::Node,
            Origin::Peers => ContentOrigin::Peer,
            Origin::Owned => ContentOrigin::Owned,
            Origin::Indeehub => ContentOrigin::Indeehub,
        });
        let sort = match self.sort {
            Sort::Title => ContentSort::Title,
            Sort::Name => ContentSort::Name,
            Sort::Added => ContentSort::Added,
            Sort::Year => ContentSort::Year,
            Sort::Size => ContentSort::Size,
        };
        ContentQuery {
            kind,
            text: self.text.join(" "),
            origin,
            sort,
            limit: MAX_PAGE_ITEMS,
            ..ContentQuery::default()
        }
    }
}

fn row(item: &ContentItem, sources: &[ContentSource]) -> Vec<Line> {
    let price = match item.price {
        Price::Free => None,
        Price::Selling { sats } => Some(format!("yours, for sale at {sats} sats")),
        Price::Locked { sats, .. } => Some(format!("{sats} sats")),
        Price::Owned => Some("owned".to_owned()),
    };
    let place = sources.iter().find(|source| source.id == item.source).map(|source| source.name.clone());
    let cells = [
        Some(item.title.clone()),
        item.year.map(|year| year.to_string()),
        item.size_bytes.map(bytes),
        place,
        price,
    ];
    cells.map(|cell| Line::new(&cell.unwrap_or_default())).into()
}
