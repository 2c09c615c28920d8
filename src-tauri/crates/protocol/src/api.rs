//! The requests that a door may make, in groups of separate powers.
//!
//! A window is given whole groups, so what it cannot do is absent from its request type:
//! nothing in [`EverydayRequest`] approves, widens access unasked or carries a secret.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::value::RawValue;

use crate::*;

/// A reply as JSON text, since a tree of values would cost several times as much to make and to read.
pub type Encoded = Box<RawValue>;

/// Carries requests of one group to a core in another process.
pub trait Transport<Request>: Sync {
    fn send(&self, request: Request) -> impl Future<Output = Reply<Encoded>> + Send;
}

/// From one list, makes the trait that the core implements, the request enum and its dispatch,
/// the trait's implementation over a [`Transport`], and the map of reply types for TypeScript.
macro_rules! api {
    (
        $(#[$about:meta])*
        trait $api:ident, enum $request:ident, struct $replies:ident {
            $( $(#[$doc:meta])* fn $name:ident($($field:ident: $type:ty),*) -> $reply:ty; )*
        }
    ) => {
        $(#[$about])*
        pub trait $api: Sync {
            $( $(#[$doc])* fn $name(&self, $($field: $type),*) -> impl Future<Output = Reply<$reply>> + Send; )*
        }

        wire! {
            #[expect(non_camel_case_types, reason = "variants are named after the trait's methods")]
            #[serde(tag = "type")]
            pub enum $request { $( $name { $($field: $type),* } ),* }
        }

        #[derive(ts_rs::TS)]
        pub struct $replies { $( $(#[$doc])* pub $name: $reply ),* }

        impl $request {
            pub async fn dispatch(self, api: &impl $api) -> Reply<Encoded> {
                match self { $( Self::$name { $($field),* } => encode(api.$name($($field),*).await?) ),* }
            }
        }

        impl<T: Transport<$request>> $api for Remote<T> {
            $( async fn $name(&self, $($field: $type),*) -> Reply<$reply> {
                decode(&self.0.send($request::$name { $($field),* }).await?)
            } )*
        }
    };
}

/// A core behind a [`Transport`].
pub struct Remote<T>(pub T);

api! {
    /// Safe for a window that shows untrusted text. A `node` of `null` means the current one.
    trait Everyday, enum EverydayRequest, struct EverydayReplies {
        fn overview() -> Overview;
        fn use_node(node: String) -> ();
        fn set_theme(theme: Theme) -> ();
        fn model_status() -> ModelStatus;
        /// The tools that the node can serve, open or not.
        fn tools(node: Option<String>) -> Vec<ToolInfo>;
        fn match_request(node: Option<String>, text: String) -> Match;
        /// Whole requests that start with or extend what is being typed, best first. It never waits on a node.
        fn complete(node: Option<String>, mode: Mode, text: String) -> Vec<String>;
        /// Call at each keystroke with what Enter would send, so that a model on this computer can
        /// read it ahead. It returns at once, and stores nothing.
        fn read_ahead(ask: Ask) -> ();
        /// Runs a read through the gate for a panel, and keeps no history.
        fn peek(call: ToolCall) -> Card;
        /// Asks in the confirmation window, and fails with `declined` on a no.
        fn open_category(node: String, category: Category, access: Access) -> ();
        /// Asks in the confirmation window, then opens the address in the browser.
        fn open_link(url: String) -> ();
        /// One for each use, in order. The same use gets the same address for as long as that lives.
        fn media_addresses(wanted: Vec<MediaUse>) -> Vec<MediaAddress>;
        /// Says why an address does not load. If it succeeds, the file itself is at fault.
        fn check_media(wanted: MediaUse) -> ();
        /// Asks for a folder in a native dialog, and returns before the answer.
        fn save_media(media: MediaRef) -> ();
        fn saves() -> Vec<Save>;
        fn resume_save(id: SaveId) -> ();
        /// Stops it if it runs, and deletes what is unfinished.
        fn dismiss_save(id: SaveId) -> ();
        /// Raises the settings window on this item. It buys nothing.
        fn offer_purchase(media: MediaRef) -> ();
        /// `null` unless there is something to catch up on.
        fn away() -> Option<Away>;
        fn dismiss_away() -> ();
        /// Most recently active first.
        fn chats(offset: u32, limit: u32) -> Vec<Chat>;
        /// The latest `limit` messages, or those before a given one.
        fn chat(chat: ChatId, before: Option<MessageId>, limit: u32) -> ChatPage;
        fn search_chats(text: String) -> Vec<ChatHit>;
        fn rename_chat(chat: ChatId, title: String) -> ();
        /// Moves it to the bin. A temporary chat ends instead.
        fn delete_chat(chat: ChatId) -> ();
        /// Raises the terminal window on this chat. It starts nothing.
        fn show_terminal(chat: ChatId) -> ();
        /// Deletions and renames of the last 30 days, newest first.
        fn chat_changes() -> Vec<ChatChange>;
        fn undo_chat_change(chat: ChatId, change: ChatChangeKind) -> ();
        /// Cancels the chat's running turn. A write that was already sent is still watched.
        fn stop(chat: ChatId) -> ();
        fn skills() -> SkillList;
        /// With no `skill` it is a free-form question. `fields` are those of the view that asks.
        /// It returns at once, and the run goes on by itself.
        fn start_skill_run(skill: Option<String>, origin: SkillOrigin, fields: FieldValues, text: String) -> ChatId;
        /// Makes the owner's edit the run's result, so that a follow-up starts from it. It is checked when it is applied.
        fn edit_skill_result(run: ChatId, rows: Vec<FieldValues>) -> ();
        /// A follow-up, an answer, or with `again` a redo.
        fn continue_skill_run(run: ChatId, input: Input) -> ();
        /// Newest first.
        fn skill_runs() -> Vec<SkillRun>;
        /// Waits up to 10 s for the view to differ from revision `seen`. `null` answers at once.
        fn skill_run(run: ChatId, seen: Option<u64>) -> SkillRunView;
        /// Its dialog was closed, so its end is notified.
        fn leave_skill_run(run: ChatId) -> ();
        /// Checks the rows as the owner edited them. A write, a skill or a preference is then confirmed, whoever asks.
        fn apply_skill_run(run: ChatId, rows: Vec<FieldValues>) -> Applied;
        /// Latest first. Like the rest of the notes' requests, it needs `notes` to be open.
        fn notes(node: Option<String>, query: String) -> Vec<Note>;
        fn save_note(node: Option<String>, draft: NoteDraft) -> Note;
        fn delete_note(node: Option<String>, id: NoteId) -> ();
        /// Earlier versions and deleted notes of the last 30 days, newest first.
        fn note_versions(node: Option<String>) -> Vec<NoteVersion>;
        fn restore_note(node: Option<String>, version: i64) -> Note;
        /// By name.
        fn playlists() -> Vec<Playlist>;
        /// `null` stands for an item whose category is closed, or which has left the library.
        fn playlist_items(id: PlaylistId) -> Vec<Option<Playable>>;
        fn create_playlist(name: String, items: Vec<Playable>) -> Playlist;
        /// Returns the version that undoes it.
        fn edit_playlist(id: PlaylistId, edit: PlaylistEdit) -> i64;
        /// Earlier versions and deleted playlists of the last 30 days, newest first.
        fn playlist_versions() -> Vec<PlaylistVersion>;
        fn restore_playlist(version: i64) -> Playlist;
        /// As it was last saved, without the items that may not be shown now.
        fn player_state() -> PlayerState;
        /// For each, whether its category is open and it is still in the library.
        fn may_show(media: Vec<MediaRef>) -> Vec<bool>;
        fn save_queue(queue: Vec<Queued>) -> ();
        fn save_playback(playback: Playback) -> ();
        /// What the player could do now, so that "pause" gets a true answer.
        fn report_player(possible: Vec<PlayerOrder>) -> ();
        fn resume_points(media: Vec<MediaRef>) -> Vec<Option<ResumePoint>>;
        /// `null` forgets it.
        fn set_resume_point(media: MediaRef, point: Option<ResumePoint>) -> ();
        fn replay_gain(track: TrackId) -> ReplayGain;
        fn subtitles(film: MediaRef) -> Vec<Subtitles>;
        /// From the kept listings, so it never waits on a node. It shows only nodes whose `media` is open.
        fn content(query: ContentQuery) -> ContentPage;
        /// Lists every source again, unless that was done in the last minute and `force` is off. Each
        /// answer comes as a `content` update, and this returns after the last. `null` means all nodes.
        fn refresh_content(node: Option<String>, force: bool) -> ();
        /// Opens the node's own IndeeHub in the browser.
        fn open_indeehub(node: String) -> ();
        /// Like the rest of the music's requests, it shows only nodes whose `media` is open.
        fn music_tracks(query: MusicQuery, album: Option<AlbumId>) -> MusicPage<Track>;
        fn music_albums(query: MusicQuery, artist: Option<ArtistId>) -> MusicPage<Album>;
        fn music_artists(query: MusicQuery) -> MusicPage<Artist>;
        /// Newest first, across all nodes.
        fn activity(before: Option<ActivityId>, limit: u32) -> Vec<Activity>;
        /// Takes a snapshot in its turn. What the chat window may not change itself is confirmed first.
        fn restore_snapshot(entry: ActivityId) -> ();
    }
}

api! {
    /// For the settings window and the command line. While the desktop runs, whatever the
    /// command line widens is confirmed in the confirmation window first.
    trait Manage, enum ManageRequest, struct ManageReplies {
        fn set_access(node: Option<String>, categories: Vec<Category>, access: Access) -> ();
        fn nodes() -> Vec<NodeDetails>;
        /// Signs in and makes the node the current one. `address` is a host name or a URL.
        /// After `needs_code` or `needs_http_consent`, send it again with what was missing.
        fn add_node(name: String, address: String, login: Login, allow_http: bool) -> NodeDetails;
        /// Replaces a device token that no longer works.
        fn sign_in(node: String, login: Login) -> ();
        /// Revokes the device token first. `force` removes the node even if that fails.
        fn remove_node(node: String, force: bool) -> ();
        fn certificates(node: String) -> Certificates;
        /// Pins the certificate with this fingerprint, if the node presents it now.
        fn trust_certificate(node: String, fingerprint: String) -> ();
        /// Replaces the node's addresses, which must all lead to the same node.
        fn set_addresses(node: String, addresses: Vec<String>, proxy: Option<String>, allow_http: bool) -> NodeDetails;
        fn moves(node: String) -> Vec<Move>;
        /// Agrees to exactly this move, if it still holds.
        fn trust_move(node: String, moved: Move) -> ();
        fn proxy() -> Option<String>;
        /// For all that leaves this computer. `null` connects directly.
        fn set_proxy(url: Option<String>) -> Option<String>;
        fn departures(limit: u32) -> PrivacyRecord;
        /// Exactly as it was sent. Empty for a request that had none or was blocked.
        fn departure_body(id: DepartureId) -> String;
        fn clear_departures() -> ();
        /// `limit` is for the bin's listing.
        fn history(limit: u32) -> History;
        /// `null` keeps chats forever. A longer time brings back what only its age had put in the bin.
        fn set_retention(days: Option<u32>) -> ();
        /// Deletes it for good, whether or not it is in the bin.
        fn erase(item: Erasable) -> ();
        /// Earlier versions, former titles and snapshots go too. `as_of` is from `history`.
        fn empty_bin(as_of: Millis) -> ();
        fn wallet() -> WalletSummary;
        /// Newest first.
        fn ledger(before: Option<LedgerId>, limit: u32) -> Vec<LedgerEntry>;
        /// The ceiling on `used_sats`.
        fn set_budget(sats: u64) -> WalletSummary;
        fn set_deposit_limit(sats: u64) -> WalletSummary;
        /// Lets Skerry make deposits again, with other providers.
        fn accept_loss(entry: LedgerId) -> WalletSummary;
        /// Only while the wallet is empty. `words` replace its seed, and bring back what they hold there.
        fn set_mint(url: String, words: Option<Entered>) -> WalletSummary;
        fn fund_by_invoice(sats: u64) -> FundingInvoice;
        fn fund_by_token(token: Entered) -> LedgerEntry;
        /// Looks for paid invoices and asks for every refund now.
        fn settle_wallet() -> WalletSummary;
        /// Like the next three, it is confirmed whoever asks.
        fn withdraw_as_token() -> Withdrawal;
        /// An invoice that names no amount gets everything.
        fn withdraw_to_invoice(invoice: String) -> LedgerEntry;
        /// A withdrawal again, or a refund that came from another mint.
        fn ledger_token(entry: LedgerId) -> Withdrawal;
        fn seed_words() -> String;
        fn tokens() -> Vec<TokenInfo>;
        fn create_token(name: String, scope: Scope) -> NewToken;
        fn change_token(name: String, scope: Scope) -> TokenInfo;
        fn revoke_token(name: String) -> ();
        fn http_api() -> HttpApi;
        /// `null` switches the desktop's HTTP API off.
        fn set_http_api(port: Option<u16>) -> ();
        /// The node's own assistant on its mesh radio. It needs `network` to be open.
        fn radio_assistant(node: Option<String>) -> RadioAssistant;
        /// A write at the node, so it is confirmed whoever asks. A failure means that nothing was sent.
        fn change_radio_assistant(node: Option<String>, change: RadioChange) -> RadioReceipt;
        fn watching() -> Watch;
        fn set_watch(settings: WatchSettings) -> ();
        /// Holds notifications back. 0 ends the snooze.
        fn snooze(minutes: u32) -> ();
        /// `folder` is absolute. It returns at once; `saves` has the progress.
        fn save_media_into(media: MediaRef, folder: String) -> SaveId;
        fn purchases() -> Purchases;
        fn decline_offer() -> ();
        /// Asks the seller for an invoice of exactly this price, and gives the purchase's id.
        fn buy(media: MediaRef, price_sats: u64) -> i64;
        /// Asks after a lapsed or troubled purchase again, at once.
        fn retry_purchase(id: i64) -> ();
        /// Without `force`, only once the seller has said that it is unpaid.
        fn cancel_purchase(id: i64, force: bool) -> ();
        fn folders() -> Vec<Folder>;
        /// `path` is absolute.
        fn add_folder(path: String) -> Folder;
        /// By name or by path.
        fn remove_folder(folder: String) -> ();
        /// Its `SKILL.md`, even if that is broken.
        fn skill_text(name: String) -> String;
        /// Under the name in its front matter, after a snapshot of any that has that name.
        fn save_skill(text: String) -> SkillInfo;
        fn delete_skill(name: String) -> ();
        /// A `node` of `null` means this computer and every node whose `files` is open.
        fn document_status(node: Option<String>) -> DocumentStatus;
        /// Returns once they are indexed. `node` is as for `document_status`. `reindex` reads unchanged files too.
        fn scan_documents(node: Option<String>, reindex: bool) -> DocumentStatus;
        /// Whether the documents in this folder of an Archipelago node are searched inside.
        fn set_document_folder(node: Option<String>, folder: String, is_searched: bool) -> ();
        /// Asks the owner's login shell, which can take seconds.
        fn terminal_agents() -> TerminalAgents;
        fn add_terminal_command(name: String, command: String) -> ();
        fn remove_terminal_command(name: String) -> ();
        fn start_terminal(terminal: NewTerminal) -> Chat;
        /// Returns once the music is indexed. A `node` of `null` means all. `reindex` reads unchanged files too.
        fn scan_music(node: Option<String>, reindex: bool) -> ScanReport;
        fn cancel_scan() -> ();
        fn music_status() -> MusicStatus;
        /// The path of a thumbnail in the data folder.
        fn album_cover(album: AlbumId) -> Option<String>;
        fn models(server: ModelServer) -> ModelList;
        /// Checks the key and the model, then adds it to the chain: local ones first, the latest first.
        fn add_model(server: ModelServer, model: String) -> ModelStatus;
        /// Fetches the signed catalog, if one is set.
        fn model_catalog() -> ModelCatalog;
        /// Downloads a model of the catalog, or with `null` the recommended one, and adds it to the chain.
        fn install_model(model: Option<String>) -> ModelStatus;
        /// Loads a GGUF file where it is, and adds it to the chain. `path` is absolute.
        fn add_model_file(path: String) -> ModelStatus;
        /// How far either of those has come.
        fn installation() -> Option<Installation>;
        fn cancel_installation() -> ();
        /// Deletes what Skerry downloaded for a model of the catalog.
        fn delete_model(model: String) -> ModelStatus;
        /// Stops Skerry's llama-server until the next request.
        fn unload_model() -> ();
        fn local_model_settings() -> LocalModelSettings;
        fn set_local_model_settings(settings: LocalModelSettings) -> ();
        /// `model` is a link's id, its model's name or its provider. A server's key goes with its last model.
        fn remove_model(model: String) -> ModelStatus;
        /// Puts it first, local or not. `null` brings back the usual order.
        fn choose_model(model: Option<String>) -> ModelStatus;
        fn limits() -> Limits;
        /// `null` leaves a limit as it is.
        fn set_limits(context_tokens: Option<u32>, rounds: Option<u32>) -> Limits;
        fn set_automatic_fallback(on: bool) -> ModelStatus;
        /// As last found. It contacts nothing.
        fn routstr() -> RoutstrStatus;
        fn change_routstr(change: RoutstrChange) -> RoutstrStatus;
        /// Asks the relays and the providers. Routstr must be on.
        fn find_providers() -> RoutstrStatus;
        /// Before `skerry eval` sends this many scenarios to a model that is not local.
        fn agree_to_scoring(model: String, scenarios: u32) -> ();
        fn export_chat(chat: ChatId, format: ExportFormat) -> String;
        /// `path` is absolute: a new file, or a folder to make one in.
        fn export_backup(path: String) -> BackupFile;
        /// Checks the whole file, and changes nothing.
        fn plan_import(path: String, choices: ImportChoices) -> ImportPlan;
        /// Adds all that is not here yet, or on a failure nothing.
        fn import_backup(path: String, choices: ImportChoices) -> ImportReport;
        fn backups() -> Backups;
        /// A new folder gets its first backup at once. `null` ends the schedule, and its files stay.
        fn schedule_backups(schedule: Option<BackupSchedule>) -> Backups;
        /// Makes the schedule's next backup.
        fn back_up_now() -> BackupFile;
        fn finish_setup() -> ();
        fn doctor() -> Vec<Check>;
    }
}

api! {
    /// For the confirmation window alone.
    trait Confirm, enum ConfirmRequest, struct ConfirmReplies {
        /// Waits until the view differs from revision `seen`. `null` answers at once.
        fn watch(seen: Option<u64>) -> ConfirmView;
        /// Reports that the question has been painted.
        fn shown(id: ConfirmationId) -> ();
        /// An approval fails with `busy` until the question is armed.
        fn answer(id: ConfirmationId, approve: bool) -> ();
        fn theme() -> Theme;
    }
}

api! {
    /// For the terminal window alone.
    trait Terminal, enum TerminalRequest, struct TerminalReplies {
        /// Waits until the view differs from `seen`.
        fn watch(seen: Option<TerminalView>) -> TerminalView;
        fn select(chat: ChatId) -> ();
        /// Waits for output. `from` is the last reply's `next`, once that is drawn, or `null` to attach.
        fn read(chat: ChatId, from: Option<u64>) -> TerminalOutput;
        fn type_in(chat: ChatId, bytes: Vec<u8>) -> ();
        fn resize(chat: ChatId, columns: u16, rows: u16) -> ();
        /// Ends the program and all that it started.
        fn end(chat: ChatId) -> ();
        /// Closes the tab of a chat that has ended.
        fn dismiss(chat: ChatId) -> ();
        /// Asks in the confirmation window, then opens the address in the browser.
        fn open_link(url: String) -> ();
    }
}

pub fn encode(reply: impl Serialize) -> Reply<Encoded> {
    serde_json::value::to_raw_value(&reply).map_err(garbled)
}

pub fn decode<T: DeserializeOwned>(reply: &RawValue) -> Reply<T> {
    serde_json::from_str(reply.get()).map_err(garbled)
}

fn garbled(error: serde_json::Error) -> Problem {
    Problem::new(ErrorCode::Desktop, format!("The desktop app's reply made no sense ({error}). Restart it."))
}
