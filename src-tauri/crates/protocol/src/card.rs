//! The few general shapes in which results are shown. Only the core builds them, from typed
//! records. Their strings may come from a node, so a door shows them as plain text.

use crate::{Access, AppState, Category, Citation, Input, Millis, Mode, Passage};

wire! {
    pub struct Card {
        pub title: String,
        /// The name of the node that it is about.
        pub node: Option<String>,
        #[serde(flatten)]
        pub body: CardBody,
        pub actions: Vec<Action>,
        /// Set on the last known state of a node that cannot be reached: when it was read.
        pub as_of: Option<Millis>,
    }

    #[serde(tag = "kind", rename_all = "snake_case")]
    pub enum CardBody {
        Figures { status: Option<Badge>, gauges: Vec<Gauge>, facts: Vec<Fact> },
        Table { columns: Vec<String>, rows: Vec<Vec<Cell>> },
        /// Each series has one value per time.
        Chart { unit: Unit, times: Vec<Millis>, series: Vec<Series> },
        Apps { apps: Vec<AppTile> },
        Log { app: String, lines: Vec<String> },
        /// `more` counts the items that were left off.
        List { items: Vec<Item>, more: u32 },
        /// Documents that hold some words, best first, and then the files that have them in their names.
        Passages { passages: Vec<Passage>, files: Vec<Item>, more: u32 },
        /// A note's text.
        Text { text: String },
        /// Part of a file's text, from the citation's offset on. `length` counts the whole text's characters.
        Document { text: String, citation: Box<Citation>, length: u32, gaps: Option<String> },
        /// A page of Skerry's own manual, or a section of it. `page` is the page's name.
        Manual { page: String, markdown: String },
        Diagnosis {
            status: Badge,
            cause: String,
            /// At most five lines of the log, in their order.
            evidence: Vec<String>,
            next_step: String,
            restart_advised: bool,
            facts: Vec<Fact>,
        },
        /// An address that the core built on the node's own host.
        Link { url: String },
        /// The true state of a write. It is replaced as the write goes on.
        Receipt {
            state: WriteState,
            detail: String,
            /// From 0 to 100, where the node tells how far it is.
            percent: Option<f64>,
            started_at: Millis,
            ended_at: Option<Millis>,
        },
        /// A refusal: the chat's `mode` lacks the tool. Offer `Input::Again` in `auto`.
        OtherMode { mode: Mode },
        /// A refusal. Offer `open_category` with these values, then `Input::Again`.
        Closed { category: Category, needs: Access, shares: String },
    }

    /// A button. Its input goes through the same gate as a typed request.
    pub struct Action {
        pub label: String,
        pub input: Input,
    }

    #[derive(Default)]
    pub struct Item {
        pub icon: Option<Icon>,
        pub title: String,
        pub detail: Option<String>,
        /// A short figure at the end of the row, such as a size or an amount.
        pub value: Option<String>,
        pub at: Option<Millis>,
        /// From 0 to 100, drawn as a bar.
        pub percent: Option<f64>,
        pub badge: Option<Badge>,
        /// An outside address, opened only through `open_link`.
        pub link: Option<String>,
        pub actions: Vec<Action>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Icon { Album, App, Artist, Channel, File, Film, Folder, Image, Incoming, Manual, Message, Model, Node, Note, Outgoing, Setting, Track, Web }

    pub struct Badge {
        pub text: String,
        pub tone: Tone,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "snake_case")]
    pub enum Tone { Neutral, Good, Busy, Warning, Bad }

    pub struct Gauge {
        pub label: String,
        /// From 0 to 100, or `null` when the node could not read it.
        pub percent: Option<f64>,
        pub detail: String,
        pub tone: Tone,
    }

    pub struct Fact {
        pub label: String,
        pub value: String,
    }

    pub struct Cell {
        pub text: String,
        /// From 0 to 100, drawn as a bar beside the text.
        pub percent: Option<f64>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum Unit { Percent, BytesPerSecond, Number }

    pub struct Series {
        pub label: String,
        /// `null` is a gap.
        pub values: Vec<Option<f64>>,
    }

    pub struct AppTile {
        pub id: String,
        pub title: String,
        pub description: String,
        pub version: Option<String>,
        /// A newer version that is waiting.
        pub update: Option<String>,
        pub state: AppState,
        pub status: Badge,
        /// What can be done in this state: `app_open`, `app_logs`, `app_start`, `app_stop`, `app_restart`.
        pub actions: Vec<Action>,
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "snake_case")]
    pub enum WriteState { Working, Done, Failed, Unverified }
}

impl Fact {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into() }
    }
}

impl Badge {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}
