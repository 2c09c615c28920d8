use skerry_library::documents::{Fit, Hits};
use skerry_nodes::{FoundFiles, SearchGap};
use skerry_protocol::{CardBody, Category, DocumentPlace, Passage};

use super::{NO_FOLDERS, citations, record, refusal, rows, tally};
use crate::{
    tools::{About, Context, Found, Group, Serves, Tool, ToolError},
    words::{counted, echoed, listed, quoted},
};

const ABOUT: About = About {
    name: "files_search",
    title: "Search the files for",
    description: "Find files by name, and passages in documents by keywords. Cite a passage with its link.",
    categories: &[Category::Files],
    groups: &[Group::Library, Group::Collections],
    serves: Serves::AnyNode,
    paged: true,
    example: "find files named invoice",
    phrasings: PHRASINGS,
};

const NAMES_FIRST: usize = 5;

#[derive(serde::Deserialize, schemars::JsonSchema)]
struct Args {
    query: String,
}

pub fn tool() -> Tool {
    Tool::read(ABOUT, run)
}

async fn run(cx: Context, Args { query }: Args) -> Result<Found, ToolError> {
    let Some(files) = cx.files()? else { return Ok(Found::saying(NO_FOLDERS)) };
    let (named, current) = tokio::join!(files.search(&query, cx.by_owner()), cx.passages_if_current(&query));
    let FoundFiles { items, gap } = named.map_err(refusal)?;
    let mut found = match current? {
        Some(found) => found,
        None => {
            cx.freshen_documents().await?;
            cx.passages(&query, Fit::AllWords).await?
        }
    };
    let is_loose = found.hits.is_empty() && items.is_empty();
    if is_loose {
        found = cx.passages(&query, Fit::SomeWords).await?;
    }
    let Hits { hits, are_more } = found;
    let passages = citations::passages(&cx, &files, hits).await;

    let (place, query) = (cx.place(), echoed(&query));
    let some =
        format!("{}{}", if are_more { "the best " } else { "" }, counted(passages.len() as u64, "passage"));
    let mut sentence = match (passages.is_empty(), items.is_empty()) {
        (true, true) => {
            let unsearched = unsearched(&cx, &cx.document_places().await?);
            format!("Found nothing on {place} with {query} in the name or the text.{unsearched}")
        }
        (true, false) => format!("Found {} on {place} with {query} in the name.", tally(&items)),
        (false, true) if is_loose => {
            format!("No passage on {place} has all of {query}. Found {some} with a part of it.")
        }
        (false, true) => format!("Found {some} on {place} with {query}."),
        (false, false) => {
            format!("Found {some} on {place} with {query}, and {} with it in the name.", tally(&items))
        }
    };
    sentence += match gap {
        None => "",
        Some(SearchGap::CutShort) => {
            " The search was cut short, so there may be more. Give more of the name, or list a folder."
        }
        Some(SearchGap::UnreadableFolder) => " Some folders could not be read, so there may be more.",
    };
    if cx.is_indexing() {
        sentence += " Documents are still being indexed, so there may be more.";
    }

    // A few names come first, or a model's first page would have no room for the very file that it asked for.
    let (first, rest) = items.split_at(items.len().min(NAMES_FIRST));
    let records =
        first.iter().map(record).chain(passages.iter().map(passage_record)).chain(rest.iter().map(record));
    let records = records.collect();
    let (files, more) = rows(&cx, &items, true).await;
    let card = match (passages.is_empty(), files.is_empty()) {
        (true, true) => None,
        (true, false) => Some((format!("Files named {query}"), CardBody::List { items: files, more })),
        (false, _) => Some((format!("Search for {query}"), CardBody::Passages { passages, files, more })),
    };
    Ok(Found {
        sentence,
        card: card.map(|(title, body)| cx.card(title, body, Vec::new())),
        records,
        show: None,
    })
}

/// With what `file_read` needs to go on from there.
fn passage_record(Passage { title, snippet, citation }: &Passage) -> String {
    let link = citations::link(title, citation);
    format!("{link} in {} at offset {}: {}", citation.path, citation.offset, snippet.concat())
}

/// Where the words may be all the same.
fn unsearched(cx: &Context, places: &[DocumentPlace]) -> String {
    let mut said = String::new();
    if cx.is_archipelago() {
        let folders: Vec<_> = places.iter().map(|place| quoted(&place.folder)).collect();
        said += &match folders.is_empty() {
            true => " No folder there is searched inside.".to_owned(),
            false => format!(" Text is searched only in {}.", listed(&folders, 5)),
        };
    }
    if let Some((folder, why)) =
        places.iter().find_map(|place| Some((&place.folder, place.problem.as_ref()?)))
    {
        said += &format!(" {} was left out. {why}", quoted(folder));
    }
    match places
        .iter()
        .map(|place| place.unreadable.len() as u64 + u64::from(place.more_unreadable))
        .sum::<u64>()
    {
        0 => said,
        count => {
            format!("{said} {} could not be read: Settings > Folders says why.", counted(count, "document"))
        }
    }
}

const PHRASINGS: &str = r#"
offer: find files named invoice
topic: <files>|file|pdf|pdfs|spreadsheet|document|{_:file}|doc|receipt|contract|scan
hint: find|where|locate|search|called|named
topic: (find|locate|where is) [{_:words}] (invoice|invoices|lease|resume|taxes|tax)
<file_word> = file|files|document|documents|doc|docs|folder
<file_kind> = pdf|pdfs|spreadsheet|spreadsheets|docx|xlsx|csv|zip|txt
<paper> = invoice|invoices|receipt|receipts|contract|contracts|lease|agreement|resume|cv
  |tax (return|returns|forms|form)|taxes|statement|statements|warranty|manual|passport [scan]|scan
  |insurance [policy]|budget|report|paperwork|papers|certificate|payslip|payslips|bill|bills|letter|notes txt
  |plan|plans|list|itinerary|recipe|recipes|slides|presentation|essay|thesis|speech|ticket|tickets|deed|will
  |w2|1099|form|forms|backup|backups|config|readme|whitepaper|white paper|guide|minutes|quote|estimate
  |licence|license
<paper_or_kind> = <paper>|<file_kind>
<not_sought> = <not_a_name>|<file_word>|<notes>|called|named|<machine_word>|photos|photo|pictures|songs|music
  |movies|videos|web|online
<sought> = {query:words-<not_sought>}
<seek> = find|locate|search [for]|look for|hunt (down|for)|dig up|track down|where (is|are)
  |where did i (put|save|leave)|(do i have|have i got|got|is there|are there) [any]|any|i am looking for
  |looking for|help find
<titled> = [that (is|are)] (called|named)|starting with|ending (in|with)|with (word|words)|on|regarding
  |called|named|with|about|for|matching|containing|mentioning|that (mention|mentions|contain|contains)|titled
  |like|related to|with name|name
<in_files> = (in|among|from|on) (<files>|<disk>|cloud)|anywhere|somewhere|saved|stored
  |in (name|title|filename|it|them|their name)
(<seek>|show|list) [all] (<file_word>|<file_kind>|anything|something|everything) <titled>
  (<sought>|{query:file}) <in_files>*
<seek> [all] <sought> (<file_word>|<file_kind>) <in_files>*
<seek> {query:file-<not_a_name>} <in_files>*
<seek> [all] <sought> (in|among) <files>
(search|look|check|grep|scan) [in|through] (<files>|<disk>) for (<sought>|{query:file})
(search|look) (in|inside|through) <files> for <sought>
what (do|does) <files> say (about|on) <sought>
(which|what) <file_word> (mention|mentions|(talk|talks) about) <sought>
(file search|search files) [for] <sought>
<files> (called|named|matching|containing) <sought>
# With no word for a file, the thing sought must sound like one: not "find a plumber".
<seek> [all] {query:words-<not_sought>&<paper_or_kind>} <in_files>*
"#;
