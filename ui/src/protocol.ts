// Generated from skerry-protocol by `make types`. Do not edit.

/**
 * Ordered from narrowest to widest.
 */
export type Access = "closed" | "local" | "cloud";

/**
 * A button. Its input goes through the same gate as a typed request.
 */
export type Action = { label: string, input: Input, };

export type Activity = { id: number, at: number, answer: Answer,
/**
 * `null` if nothing was sent.
 */
state: WriteState | null,
/**
 * Who asked and what was shown; `null` while `withheld` names a closed category.
 */
wording: Wording | null, detail: string | null, withheld: Array<Category>,
/**
 * Sets a setting back, confirmed like any write.
 */
undo: Action | null,
/**
 * What it changed was copied first, and `restore_snapshot` brings that back.
 */
restorable: boolean, };

export type Album = { id: AlbumId, node: string, title: string, artist: string | null, year: number | null, compilation: boolean, tracks: number, discs: number, duration_secs: number, available: boolean, };

/**
 * Kept for as long as most of the album's tracks stay together.
 */
export type AlbumId = number;

export type Answer = "approved" | "declined" | "lapsed" | "void" | "applied";

export type AppState = "running" | "stopped" | "exited" | "paused" | "starting" | "stopping" | "restarting" | "installing" | "updating" | "removing" | "backing_up" | "unknown";

export type AppTile = { id: string, title: string, description: string, version: string | null,
/**
 * A newer version that is waiting.
 */
update: string | null, state: AppState, status: Badge,
/**
 * What can be done in this state: `app_open`, `app_logs`, `app_start`, `app_stop`, `app_restart`.
 */
actions: Array<Action>, };

export type Applied = {
/**
 * Anything but `ok` leaves the run listed, with the rows that were not sent.
 */
outcome: Outcome,
/**
 * The core's own sentences.
 */
receipts: Array<string>,
/**
 * For the form, if the action is `fill`.
 */
filled: { [key in string]: JsonValue }, };

export type Artist = { id: ArtistId, name: string, albums: number, tracks: number, };

/**
 * Follows from the name, whatever its letter case and spacing.
 */
export type ArtistId = number;

/**
 * A picture of which the core makes a thumbnail.
 */
export type ArtworkRef = { "of": "picture", media: MediaRef, } | { "of": "indeehub", node: string, id: string, };

export type Ask = { place: Place,
/**
 * The node for this turn. `null` means the chat's own, or for a new chat the current one.
 */
node: string | null, input: Input,
/**
 * The chat's mode from now on. Left out, it keeps its own, and a new chat is in `auto`.
 */
mode?: Mode,
/**
 * The model that the chat tries first from now on, named as for `choose_model`, or `auto` for none.
 */
model?: string, };

export type Author = { "kind": "instant" } | { "kind": "model", provider: string, model: string, local: boolean,
/**
 * On the last reply of a turn that paid for any request, for all of them.
 */
cost?: Cost, };

/**
 * What the nodes recorded while Skerry was closed or this computer slept.
 */
export type Away = { since: number, until: number, card: Card, };

export type BackupCounts = { chats: number, notes: number, skills: number, playlists: number, };

export type BackupFailure = { at: number, problem: Problem, };

export type BackupFile = { path: string, made_at: number, size_bytes: number, holds: BackupCounts,
/**
 * A sentence for each thing that could not be put in.
 */
remarks: Array<string>, };

export type BackupPeriod = "day" | "week";

export type BackupSchedule = {
/**
 * Absolute.
 */
folder: string, every: BackupPeriod,
/**
 * How many files stay.
 */
keep: number, };

export type Backups = { schedule: BackupSchedule | null,
/**
 * Those that the schedule has made and not yet deleted, newest first.
 */
made: Array<BackupFile>,
/**
 * Set while the latest try is one that failed.
 */
failure: BackupFailure | null,
/**
 * It may have passed: only a running desktop app keeps to the schedule.
 */
next_at: number | null, };

export type Badge = { text: string, tone: Tone, };

export type Binned = { item: Erasable,
/**
 * `null` while its category is closed.
 */
title: string | null, deleted_at: number,
/**
 * It is here by its age, and not because anyone deleted it.
 */
aged_out: boolean, };

export type BrokenSkill = {
/**
 * That of its folder.
 */
name: string,
/**
 * It starts with the line, if the fault has one.
 */
reason: string, };

export type Card = { title: string,
/**
 * The name of the node that it is about.
 */
node: string | null, actions: Array<Action>,
/**
 * Set on the last known state of a node that cannot be reached: when it was read.
 */
as_of: number | null, } & ({ "kind": "figures", status: Badge | null, gauges: Array<Gauge>, facts: Array<Fact>, } | { "kind": "table", columns: Array<string>, rows: Array<Array<Cell>>, } | { "kind": "chart", unit: Unit, times: Array<number>, series: Array<Series>, } | { "kind": "apps", apps: Array<AppTile>, } | { "kind": "log", app: string, lines: Array<string>, } | { "kind": "list", items: Array<Item>, more: number, } | { "kind": "passages", passages: Array<Passage>, files: Array<Item>, more: number, } | { "kind": "text", text: string, } | { "kind": "document", text: string, citation: Citation, length: number, gaps: string | null, } | { "kind": "manual", page: string, markdown: string, } | { "kind": "diagnosis", status: Badge, cause: string,
/**
 * At most five lines of the log, in their order.
 */
evidence: Array<string>, next_step: string, restart_advised: boolean, facts: Array<Fact>, } | { "kind": "link", url: string, } | { "kind": "receipt", state: WriteState, detail: string,
/**
 * From 0 to 100, where the node tells how far it is.
 */
percent: number | null, started_at: number, ended_at: number | null, } | { "kind": "other_mode", mode: Mode, } | { "kind": "closed", category: Category, needs: Access, shares: string, });

export type CatalogModel = { id: string, title: string, licence: string, size_bytes: number,
/**
 * The least memory that the whole computer should have.
 */
ram_gb: number, fit: ModelFit, recommended: boolean,
/**
 * It is in the chain.
 */
installed: boolean,
/**
 * What Skerry holds of its file, whole or not.
 */
downloaded_bytes: number, };

export type CatalogSource = {
/**
 * Its signature is at the same address with `.minisig` added.
 */
url: string,
/**
 * A minisign public key.
 */
public_key: string, };

export type Category = "apps" | "system" | "network" | "wallet" | "files" | "media" | "search" | "ai-local" | "notes" | "bitcoin";

export type Cell = { text: string,
/**
 * From 0 to 100, drawn as a bar beside the text.
 */
percent: number | null, };

export type Certificates = { pinned: string, presented: string, };

export type ChainLink = {
/**
 * `null` for the Ollama model that Skerry picks by itself while no local one was added.
 */
id: string | null, provider: Provider,
/**
 * The server's address, or its node's name.
 */
place: string, model: ModelInfo,
/**
 * The owner put it first.
 */
chosen: boolean,
/**
 * A chat moves to it only after a yes in the confirmation window.
 */
asks: boolean, };

export type Change = { what: string, from: string, to: string, };

export type Chat = { id: ChatId, title: string, agent: string, model: string | null, summary: string | null, last_active: number,
/**
 * The name of the chat's own node, or `null` once that node is removed.
 */
node: string | null, } & ({ "kind": "native", provider: string | null, turn_status: TurnStatus, mode: Mode,
/**
 * What the last model's answer took, with its prompt.
 */
context_tokens: number,
/**
 * The size of that model's context.
 */
context_limit: number,
/**
 * Messages before this id no longer fit, and are not sent to it.
 */
trimmed_before: number | null,
/**
 * The id of the link that this chat tries first.
 */
pinned_model: string | null, } | { "kind": "terminal", session_status: SessionStatus, exit_code: number | null, });

/**
 * A deletion or rename that can still be undone.
 */
export type ChatChange = { chat: ChatId, change: ChatChangeKind,
/**
 * The title that undoing brings back.
 */
title: string, at: number, };

export type ChatChangeKind = "deleted" | "renamed";

export type ChatHit = {
/**
 * Text around the match, unless only the title matched.
 */
snippet: string | null, id: ChatId, title: string, agent: string, model: string | null, summary: string | null, last_active: number,
/**
 * The name of the chat's own node, or `null` once that node is removed.
 */
node: string | null, } & ({ "kind": "native", provider: string | null, turn_status: TurnStatus, mode: Mode,
/**
 * What the last model's answer took, with its prompt.
 */
context_tokens: number,
/**
 * The size of that model's context.
 */
context_limit: number,
/**
 * Messages before this id no longer fit, and are not sent to it.
 */
trimmed_before: number | null,
/**
 * The id of the link that this chat tries first.
 */
pinned_model: string | null, } | { "kind": "terminal", session_status: SessionStatus, exit_code: number | null, });

export type ChatId = string;

/**
 * Messages oldest first.
 */
export type ChatPage = { chat: Chat, messages: Array<Message>,
/**
 * Whether there are earlier messages.
 */
more: boolean, };

/**
 * One line of `skerry doctor`.
 */
export type Check = { name: string, state: CheckState,
/**
 * What was found and, unless all is well, the next step.
 */
detail: string, };

export type CheckState = "ok" | "note" | "failed";

/**
 * A place in a document that a tool returned.
 */
export type Citation = {
/**
 * Such as `cite:3f9a1c`. A model's link leads here only if it has exactly this address.
 */
link: string, node: string,
/**
 * With `offset`, the arguments of the `file_read` that starts here.
 */
path: string, offset: number,
/**
 * Such as "page 3".
 */
spot: string | null,
/**
 * The document's own text from `offset` on. Empty where all of it is meant.
 */
quote: string,
/**
 * For subtitles that lie beside their film.
 */
scene: Scene | null, };

export type ClosedCategory = { node: string, category: Category, needs: Access, };

export type ConfirmReplies = {
/**
 * Waits until the view differs from revision `seen`. `null` answers at once.
 */
watch: ConfirmView,
/**
 * Reports that the question has been painted.
 */
shown: null,
/**
 * An approval fails with `busy` until the question is armed.
 */
answer: null, theme: Theme, };

export type ConfirmRequest = { "type": "watch", seen: number | null, } | { "type": "shown", id: ConfirmationId, } | { "type": "answer", id: ConfirmationId, approve: boolean, } | { "type": "theme", };

/**
 * Everything that the confirmation window draws.
 */
export type ConfirmView = { revision: number, question: Confirmation | null,
/**
 * Whether the question has been shown and focused for long enough to be approved.
 */
armed: boolean,
/**
 * How many more questions wait behind this one.
 */
waiting: number, };

export type Confirmation = { id: ConfirmationId, lapses_at: number, stake: Stake,
/**
 * For example "Restart LND?".
 */
title: string,
/**
 * For example "You, in the chat window".
 */
asker: string, node: string | null, changes: Array<Change>,
/**
 * Free-text values, whole and quoted.
 */
values: Array<Fact>,
/**
 * What else it will interrupt or share.
 */
consequences: Array<string>,
/**
 * The approve button's label, for example "Restart".
 */
verb: string, };

export type ConfirmationId = string;

export type ContentItem = {
/**
 * Unique among all items, and the same in the next listing.
 */
key: string,
/**
 * `null` for an IndeeHub film, which only `open_indeehub` can show.
 */
media: MediaRef | null, kind: MediaKind, title: string, year: number | null, artist: string | null,
/**
 * For an indexed podcast, whose cover is its album's.
 */
album: AlbumId | null,
/**
 * The folder that it is in, or a podcast's show.
 */
collection: string | null, description: string | null,
/**
 * Empty for an IndeeHub film.
 */
file_name: string, size_bytes: number | null, duration_secs: number | null, added: number | null, price: Price, artwork: ArtworkRef | null,
/**
 * The id of its [`ContentSource`].
 */
source: string, };

export type ContentOrigin = "local" | "node" | "owned" | "indeehub" | "peer";

export type ContentPage = { items: Array<ContentItem>,
/**
 * On all pages together.
 */
total: number,
/**
 * All that can hold the kind, whichever `origin` or `source` was asked for.
 */
sources: Array<ContentSource>, };

export type ContentQuery = {
/**
 * `null` means every node whose media is open.
 */
node: string | null,
/**
 * `null` means all. Indexed songs are not among them: `music_tracks` has those.
 */
kind: MediaKind | null,
/**
 * Words that must all be found. Empty lists everything.
 */
text: string, origin: ContentOrigin | null,
/**
 * The id of one source.
 */
source: string | null, sort: ContentSort, offset: number, limit: number, };

/**
 * All but `title` and `name` put the greatest first, and items without that figure last.
 */
export type ContentSort = "title" | "name" | "added" | "year" | "size";

/**
 * One place that is listed by itself, such as one peer.
 */
export type ContentSource = { id: string,
/**
 * `null` for what was bought through a node that has been removed.
 */
node: string | null, origin: ContentOrigin,
/**
 * For a badge: "This computer (Videos)", the node's name, "IndeeHub", or the peer's own choice.
 */
name: string, state: SourceState,
/**
 * Why it is unreachable or failed, or why its listing is not whole.
 */
problem: string | null,
/**
 * When the items shown were listed. `null` if it has never answered.
 */
listed_at: number | null,
/**
 * How many of its items have the query's kind and words.
 */
items: number, };

/**
 * What a turn's requests cost, by the provider's word. The ledger has what left the wallet.
 */
export type Cost = {
/**
 * The host of the last provider that was asked.
 */
provider: string, msat: number,
/**
 * A request's cost was not reported, so the most that it should have cost was counted.
 */
estimated: boolean, };

export type Cue = { start_ms: number, end_ms: number, text: string, };

/**
 * A request that was handed to the network, whether or not it arrived, or one that was stopped.
 */
export type Departure = { id: number, at: number, to: string, method: string,
/**
 * For a blocked request only the server, since the rest may hold the secret.
 */
url: string,
/**
 * The size of the body that was sent.
 */
bytes: number,
/**
 * Why it was not sent.
 */
blocked: string | null, };

export type DesktopChange = { "type": "shortcut", keys: string | null, } | { "type": "start_at_login", on: boolean, };

/**
 * How the app sits in the desktop. Only the shell knows it.
 */
export type DesktopState = { has_tray: boolean, starts_at_login: boolean,
/**
 * Opens quick-ask, such as `Ctrl+Alt+K`.
 */
shortcut: string | null,
/**
 * Why the shortcut does not work, or why none can.
 */
shortcut_trouble: string | null, };

/**
 * One folder whose documents are searched inside, as the last scan left it.
 */
export type DocumentPlace = { node: string,
/**
 * Absolute on this computer, and from the top folder on a node.
 */
folder: string,
/**
 * `null` until a scan has finished.
 */
scanned_at: number | null, documents: number,
/**
 * Why it is left out of searches now.
 */
problem: string | null, unreadable: Array<SkippedFile>, more_unreadable: number, };

export type DocumentStatus = { scan: ScanProgress | null, places: Array<DocumentPlace>, };

/**
 * A secret on its way from the owner's keyboard to the core. It never prints.
 */
export type Entered = string;

export type Erasable = { "kind": "chat", "id": ChatId } | { "kind": "note", "id": number } | { "kind": "playlist", "id": PlaylistId } | { "kind": "purchase", "id": number };

export type ErrorCode = "invalid" | "not_found" | "holds_secret" | "limit" | "busy" | "closed" | "declined" | "cancelled" | "bad_token" | "too_fast" | "wrong_password" | "needs_code" | "wrong_code" | "needs_http_consent" | "signed_out" | "certificate_changed" | "moved" | "not_a_node" | "offline" | "node" | "model" | "keyring" | "storage" | "desktop";

export type Event = { "type": "status", phase: Phase, text: string, } | { "type": "token", text: string, } | { "type": "tool_call", tool: string, args: JsonValue, } | { "type": "tool_result", tool: string, outcome: Outcome, node: string | null, text: string, } | { "type": "card", card: Card, } | { "type": "question" } & Question | { "type": "done", text: string, chat: ChatId | null, by: Author, notice: string | null, } | { "type": "error", code: ErrorCode, message: string, };

export type EverydayReplies = { overview: Overview, use_node: null, set_theme: null, model_status: ModelStatus,
/**
 * The tools that the node can serve, open or not.
 */
tools: Array<ToolInfo>, match_request: Match,
/**
 * Whole requests that start with or extend what is being typed, best first. It never waits on a node.
 */
complete: Array<string>,
/**
 * Call at each keystroke with what Enter would send, so that a model on this computer can
 * read it ahead. It returns at once, and stores nothing.
 */
read_ahead: null,
/**
 * Runs a read through the gate for a panel, and keeps no history.
 */
peek: Card,
/**
 * Asks in the confirmation window, and fails with `declined` on a no.
 */
open_category: null,
/**
 * Asks in the confirmation window, then opens the address in the browser.
 */
open_link: null,
/**
 * One for each use, in order. The same use gets the same address for as long as that lives.
 */
media_addresses: Array<MediaAddress>,
/**
 * Says why an address does not load. If it succeeds, the file itself is at fault.
 */
check_media: null,
/**
 * Asks for a folder in a native dialog, and returns before the answer.
 */
save_media: null, saves: Array<Save>, resume_save: null,
/**
 * Stops it if it runs, and deletes what is unfinished.
 */
dismiss_save: null,
/**
 * Raises the settings window on this item. It buys nothing.
 */
offer_purchase: null,
/**
 * `null` unless there is something to catch up on.
 */
away: Away | null, dismiss_away: null,
/**
 * Most recently active first.
 */
chats: Array<Chat>,
/**
 * The latest `limit` messages, or those before a given one.
 */
chat: ChatPage, search_chats: Array<ChatHit>, rename_chat: null,
/**
 * Moves it to the bin. A temporary chat ends instead.
 */
delete_chat: null,
/**
 * Raises the terminal window on this chat. It starts nothing.
 */
show_terminal: null,
/**
 * Deletions and renames of the last 30 days, newest first.
 */
chat_changes: Array<ChatChange>, undo_chat_change: null,
/**
 * Cancels the chat's running turn. A write that was already sent is still watched.
 */
stop: null, skills: SkillList,
/**
 * With no `skill` it is a free-form question. `fields` are those of the view that asks.
 * It returns at once, and the run goes on by itself.
 */
start_skill_run: ChatId,
/**
 * Makes the owner's edit the run's result, so that a follow-up starts from it. It is checked when it is applied.
 */
edit_skill_result: null,
/**
 * A follow-up, an answer, or with `again` a redo.
 */
continue_skill_run: null,
/**
 * Newest first.
 */
skill_runs: Array<SkillRun>,
/**
 * Waits up to 10 s for the view to differ from revision `seen`. `null` answers at once.
 */
skill_run: SkillRunView,
/**
 * Its dialog was closed, so its end is notified.
 */
leave_skill_run: null,
/**
 * Checks the rows as the owner edited them. A write, a skill or a preference is then confirmed, whoever asks.
 */
apply_skill_run: Applied,
/**
 * Latest first. Like the rest of the notes' requests, it needs `notes` to be open.
 */
notes: Array<Note>, save_note: Note, delete_note: null,
/**
 * Earlier versions and deleted notes of the last 30 days, newest first.
 */
note_versions: Array<NoteVersion>, restore_note: Note,
/**
 * By name.
 */
playlists: Array<Playlist>,
/**
 * `null` stands for an item whose category is closed, or which has left the library.
 */
playlist_items: Array<Playable | null>, create_playlist: Playlist,
/**
 * Returns the version that undoes it.
 */
edit_playlist: number,
/**
 * Earlier versions and deleted playlists of the last 30 days, newest first.
 */
playlist_versions: Array<PlaylistVersion>, restore_playlist: Playlist,
/**
 * As it was last saved, without the items that may not be shown now.
 */
player_state: PlayerState,
/**
 * For each, whether its category is open and it is still in the library.
 */
may_show: Array<boolean>, save_queue: null, save_playback: null,
/**
 * What the player could do now, so that "pause" gets a true answer.
 */
report_player: null, resume_points: Array<ResumePoint | null>,
/**
 * `null` forgets it.
 */
set_resume_point: null, replay_gain: ReplayGain, subtitles: Array<Subtitles>,
/**
 * From the kept listings, so it never waits on a node. It shows only nodes whose `media` is open.
 */
content: ContentPage,
/**
 * Lists every source again, unless that was done in the last minute and `force` is off. Each
 * answer comes as a `content` update, and this returns after the last. `null` means all nodes.
 */
refresh_content: null,
/**
 * Opens the node's own IndeeHub in the browser.
 */
open_indeehub: null,
/**
 * Like the rest of the music's requests, it shows only nodes whose `media` is open.
 */
music_tracks: MusicPage<Track>, music_albums: MusicPage<Album>, music_artists: MusicPage<Artist>,
/**
 * Newest first, across all nodes.
 */
activity: Array<Activity>,
/**
 * Takes a snapshot in its turn. What the chat window may not change itself is confirmed first.
 */
restore_snapshot: null, };

export type EverydayRequest = { "type": "overview", } | { "type": "use_node", node: string, } | { "type": "set_theme", theme: Theme, } | { "type": "model_status", } | { "type": "tools", node: string | null, } | { "type": "match_request", node: string | null, text: string, } | { "type": "complete", node: string | null, mode: Mode, text: string, } | { "type": "read_ahead", ask: Ask, } | { "type": "peek", call: ToolCall, } | { "type": "open_category", node: string, category: Category, access: Access, } | { "type": "open_link", url: string, } | { "type": "media_addresses", wanted: Array<MediaUse>, } | { "type": "check_media", wanted: MediaUse, } | { "type": "save_media", media: MediaRef, } | { "type": "saves", } | { "type": "resume_save", id: SaveId, } | { "type": "dismiss_save", id: SaveId, } | { "type": "offer_purchase", media: MediaRef, } | { "type": "away", } | { "type": "dismiss_away", } | { "type": "chats", offset: number, limit: number, } | { "type": "chat", chat: ChatId, before: number | null, limit: number, } | { "type": "search_chats", text: string, } | { "type": "rename_chat", chat: ChatId, title: string, } | { "type": "delete_chat", chat: ChatId, } | { "type": "show_terminal", chat: ChatId, } | { "type": "chat_changes", } | { "type": "undo_chat_change", chat: ChatId, change: ChatChangeKind, } | { "type": "stop", chat: ChatId, } | { "type": "skills", } | { "type": "start_skill_run", skill: string | null, origin: SkillOrigin, fields: { [key in string]: JsonValue }, text: string, } | { "type": "edit_skill_result", run: ChatId, rows: Array<{ [key in string]: JsonValue }>, } | { "type": "continue_skill_run", run: ChatId, input: Input, } | { "type": "skill_runs", } | { "type": "skill_run", run: ChatId, seen: number | null, } | { "type": "leave_skill_run", run: ChatId, } | { "type": "apply_skill_run", run: ChatId, rows: Array<{ [key in string]: JsonValue }>, } | { "type": "notes", node: string | null, query: string, } | { "type": "save_note", node: string | null, draft: NoteDraft, } | { "type": "delete_note", node: string | null, id: number, } | { "type": "note_versions", node: string | null, } | { "type": "restore_note", node: string | null, version: number, } | { "type": "playlists", } | { "type": "playlist_items", id: PlaylistId, } | { "type": "create_playlist", name: string, items: Array<Playable>, } | { "type": "edit_playlist", id: PlaylistId, edit: PlaylistEdit, } | { "type": "playlist_versions", } | { "type": "restore_playlist", version: number, } | { "type": "player_state", } | { "type": "may_show", media: Array<MediaRef>, } | { "type": "save_queue", queue: Array<Queued>, } | { "type": "save_playback", playback: Playback, } | { "type": "report_player", possible: Array<PlayerOrder>, } | { "type": "resume_points", media: Array<MediaRef>, } | { "type": "set_resume_point", media: MediaRef, point: ResumePoint | null, } | { "type": "replay_gain", track: TrackId, } | { "type": "subtitles", film: MediaRef, } | { "type": "content", query: ContentQuery, } | { "type": "refresh_content", node: string | null, force: boolean, } | { "type": "open_indeehub", node: string, } | { "type": "music_tracks", query: MusicQuery, album: AlbumId | null, } | { "type": "music_albums", query: MusicQuery, artist: ArtistId | null, } | { "type": "music_artists", query: MusicQuery, } | { "type": "activity", before: number | null, limit: number, } | { "type": "restore_snapshot", entry: number, };

export type ExportFormat = "markdown" | "json";

export type Fact = { label: string, value: string, };

export type FieldKind = "text" | "long_text" | "number" | "switch" | "choice" | "list";

/**
 * A folder on this computer that the `files` category shows.
 */
export type Folder = {
/**
 * Its name at the top of every path inside it.
 */
name: string, path: string, };

export type FundingInvoice = { entry: number, sats: number, invoice: string, code: QrCode, };

export type Gauge = { label: string,
/**
 * From 0 to 100, or `null` when the node could not read it.
 */
percent: number | null, detail: string, tone: Tone, };

export type Grant = { category: Category, access: Access, title: string,
/**
 * What opening the category shares, in plain words.
 */
shares: string,
/**
 * Whether any tool of this category works on the node.
 */
served: boolean, };

export type Grid = "films" | "albums" | "artists" | "songs" | "podcasts" | "images" | "files";

export type History = {
/**
 * A chat that is unused for longer goes to the bin. `null` keeps chats forever.
 */
keep_days: number | null,
/**
 * The latest deletion first.
 */
bin: Array<Binned>,
/**
 * How many it holds, listed or not.
 */
in_bin: number,
/**
 * For `empty_bin`, so that what is deleted after this listing stays.
 */
as_of: number, };

/**
 * The desktop's own HTTP API.
 */
export type HttpApi = {
/**
 * `null` while it is switched off.
 */
port: number | null,
/**
 * Set while it listens.
 */
url: string | null,
/**
 * Why it does not listen, though it is switched on.
 */
problem: Problem | null, };

export type Icon = "album" | "app" | "artist" | "channel" | "file" | "film" | "folder" | "image" | "incoming" | "manual" | "message" | "model" | "node" | "note" | "outgoing" | "setting" | "track" | "web";

export type ImportChoices = {
/**
 * A node that is left out goes to the one of the same name, if there is one.
 */
nodes: Array<NodeMatch>, skills: boolean, settings: boolean, };

/**
 * What the owner agrees to by importing a file.
 */
export type ImportPlan = { made_at: number, holds: BackupCounts, nodes: Array<NodeMatch>,
/**
 * Those that are new here, each with its name and its whole text, hidden characters spelled out.
 */
skills: Array<Fact>,
/**
 * Only settings that are still at their defaults change.
 */
settings: Array<Change>,
/**
 * What was set up there and is not here. An import never sets these.
 */
by_hand: Array<string>, remarks: Array<string>, };

export type ImportReport = {
/**
 * The rest was here already. A chat that only got more messages counts too.
 */
added: BackupCounts, made_at: number, holds: BackupCounts, nodes: Array<NodeMatch>,
/**
 * Those that are new here, each with its name and its whole text, hidden characters spelled out.
 */
skills: Array<Fact>,
/**
 * Only settings that are still at their defaults change.
 */
settings: Array<Change>,
/**
 * What was set up there and is not here. An import never sets these.
 */
by_hand: Array<string>, remarks: Array<string>, };

/**
 * A trouble that has lasted long enough to tell. Its words may hold a node's text.
 */
export type Incident = { title: string, detail: string, tone: Tone, since: number, diagnosis: ToolCall, };

export type Input = { "kind": "text", text: string, } | { "kind": "call", call: ToolCall, } | { "kind": "answer", text: string, pointed?: Pointed, } | { "kind": "again" };

export type InstallStage = "downloading" | "checking" | "loading";

export type Installation = {
/**
 * The model's title.
 */
model: string, stage: InstallStage, done_bytes: number,
/**
 * 0 while unknown.
 */
total_bytes: number,
/**
 * Set once it has failed.
 */
problem: Problem | null, };

export type Item = { icon: Icon | null, title: string, detail: string | null,
/**
 * A short figure at the end of the row, such as a size or an amount.
 */
value: string | null, at: number | null,
/**
 * From 0 to 100, drawn as a bar.
 */
percent: number | null, badge: Badge | null,
/**
 * An outside address, opened only through `open_link`.
 */
link: string | null, actions: Array<Action>, };

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * The `sats` of all entries add up to the balance.
 */
export type LedgerEntry = { id: number, at: number, kind: LedgerKind, state: LedgerState,
/**
 * What it has done to the balance so far, fees included.
 */
sats: number, fee_sats: number,
/**
 * What a provider owes and has not given back.
 */
lost_sats: number, title: string, detail: string,
/**
 * Whether `ledger_token` has something to show.
 */
has_token: boolean, };

export type LedgerKind = "invoice_in" | "token_in" | "restore" | "deposit" | "token_out" | "invoice_out" | "spent_elsewhere";

/**
 * A deposit goes from `reserved` to `closed` or `stranded`. Anything else is `pending`, then `closed`.
 */
export type LedgerState = "pending" | "reserved" | "issued" | "open" | "closing" | "refund_held" | "closed" | "stranded";

export type Limits = {
/**
 * The prompt and the reply together, wherever Skerry decides the size.
 */
context_tokens: number,
/**
 * How often a model is asked in one turn. In the last round it must answer.
 */
rounds: number, };

/**
 * The state of the desktop's live connection to a node.
 */
export type Link = "unknown" | "connecting" | "online" | "offline" | "signed_out" | "certificate_changed" | "moved";

export type LocalModelSettings = {
/**
 * A model that was not used for this long gives its memory back.
 */
idle_minutes: number,
/**
 * The absolute path of llama-server. `null` means the one on `PATH`.
 */
program: string | null,
/**
 * `null` means the bundled catalog.
 */
catalog: CatalogSource | null, };

export type Login = { password: Entered,
/**
 * A six-digit TOTP code or a backup code.
 */
code: Entered | null, };

export type Loss = { entry: number, provider: string, sats: number, };

export type ManageReplies = { set_access: null, nodes: Array<NodeDetails>,
/**
 * Signs in and makes the node the current one. `address` is a host name or a URL.
 * After `needs_code` or `needs_http_consent`, send it again with what was missing.
 */
add_node: NodeDetails,
/**
 * Replaces a device token that no longer works.
 */
sign_in: null,
/**
 * Revokes the device token first. `force` removes the node even if that fails.
 */
remove_node: null, certificates: Certificates,
/**
 * Pins the certificate with this fingerprint, if the node presents it now.
 */
trust_certificate: null,
/**
 * Replaces the node's addresses, which must all lead to the same node.
 */
set_addresses: NodeDetails, moves: Array<Move>,
/**
 * Agrees to exactly this move, if it still holds.
 */
trust_move: null, proxy: string | null,
/**
 * For all that leaves this computer. `null` connects directly.
 */
set_proxy: string | null, departures: PrivacyRecord,
/**
 * Exactly as it was sent. Empty for a request that had none or was blocked.
 */
departure_body: string, clear_departures: null,
/**
 * `limit` is for the bin's listing.
 */
history: History,
/**
 * `null` keeps chats forever. A longer time brings back what only its age had put in the bin.
 */
set_retention: null,
/**
 * Deletes it for good, whether or not it is in the bin.
 */
erase: null,
/**
 * Earlier versions, former titles and snapshots go too. `as_of` is from `history`.
 */
empty_bin: null, wallet: WalletSummary,
/**
 * Newest first.
 */
ledger: Array<LedgerEntry>,
/**
 * The ceiling on `used_sats`.
 */
set_budget: WalletSummary, set_deposit_limit: WalletSummary,
/**
 * Lets Skerry make deposits again, with other providers.
 */
accept_loss: WalletSummary,
/**
 * Only while the wallet is empty. `words` replace its seed, and bring back what they hold there.
 */
set_mint: WalletSummary, fund_by_invoice: FundingInvoice, fund_by_token: LedgerEntry,
/**
 * Looks for paid invoices and asks for every refund now.
 */
settle_wallet: WalletSummary,
/**
 * Like the next three, it is confirmed whoever asks.
 */
withdraw_as_token: Withdrawal,
/**
 * An invoice that names no amount gets everything.
 */
withdraw_to_invoice: LedgerEntry,
/**
 * A withdrawal again, or a refund that came from another mint.
 */
ledger_token: Withdrawal, seed_words: string, tokens: Array<TokenInfo>, create_token: NewToken, change_token: TokenInfo, revoke_token: null, http_api: HttpApi,
/**
 * `null` switches the desktop's HTTP API off.
 */
set_http_api: null,
/**
 * The node's own assistant on its mesh radio. It needs `network` to be open.
 */
radio_assistant: RadioAssistant,
/**
 * A write at the node, so it is confirmed whoever asks. A failure means that nothing was sent.
 */
change_radio_assistant: RadioReceipt, watching: Watch, set_watch: null,
/**
 * Holds notifications back. 0 ends the snooze.
 */
snooze: null,
/**
 * `folder` is absolute. It returns at once; `saves` has the progress.
 */
save_media_into: SaveId, purchases: Purchases, decline_offer: null,
/**
 * Asks the seller for an invoice of exactly this price, and gives the purchase's id.
 */
buy: number,
/**
 * Asks after a lapsed or troubled purchase again, at once.
 */
retry_purchase: null,
/**
 * Without `force`, only once the seller has said that it is unpaid.
 */
cancel_purchase: null, folders: Array<Folder>,
/**
 * `path` is absolute.
 */
add_folder: Folder,
/**
 * By name or by path.
 */
remove_folder: null,
/**
 * Its `SKILL.md`, even if that is broken.
 */
skill_text: string,
/**
 * Under the name in its front matter, after a snapshot of any that has that name.
 */
save_skill: SkillInfo, delete_skill: null,
/**
 * A `node` of `null` means this computer and every node whose `files` is open.
 */
document_status: DocumentStatus,
/**
 * Returns once they are indexed. `node` is as for `document_status`. `reindex` reads unchanged files too.
 */
scan_documents: DocumentStatus,
/**
 * Whether the documents in this folder of an Archipelago node are searched inside.
 */
set_document_folder: null,
/**
 * Asks the owner's login shell, which can take seconds.
 */
terminal_agents: TerminalAgents, add_terminal_command: null, remove_terminal_command: null, start_terminal: Chat,
/**
 * Returns once the music is indexed. A `node` of `null` means all. `reindex` reads unchanged files too.
 */
scan_music: ScanReport, cancel_scan: null, music_status: MusicStatus,
/**
 * The path of a thumbnail in the data folder.
 */
album_cover: string | null, models: ModelList,
/**
 * Checks the key and the model, then adds it to the chain: local ones first, the latest first.
 */
add_model: ModelStatus,
/**
 * Fetches the signed catalog, if one is set.
 */
model_catalog: ModelCatalog,
/**
 * Downloads a model of the catalog, or with `null` the recommended one, and adds it to the chain.
 */
install_model: ModelStatus,
/**
 * Loads a GGUF file where it is, and adds it to the chain. `path` is absolute.
 */
add_model_file: ModelStatus,
/**
 * How far either of those has come.
 */
installation: Installation | null, cancel_installation: null,
/**
 * Deletes what Skerry downloaded for a model of the catalog.
 */
delete_model: ModelStatus,
/**
 * Stops Skerry's llama-server until the next request.
 */
unload_model: null, local_model_settings: LocalModelSettings, set_local_model_settings: null,
/**
 * `model` is a link's id, its model's name or its provider. A server's key goes with its last model.
 */
remove_model: ModelStatus,
/**
 * Puts it first, local or not. `null` brings back the usual order.
 */
choose_model: ModelStatus, limits: Limits,
/**
 * `null` leaves a limit as it is.
 */
set_limits: Limits, set_automatic_fallback: ModelStatus,
/**
 * As last found. It contacts nothing.
 */
routstr: RoutstrStatus, change_routstr: RoutstrStatus,
/**
 * Asks the relays and the providers. Routstr must be on.
 */
find_providers: RoutstrStatus,
/**
 * Before `skerry eval` sends this many scenarios to a model that is not local.
 */
agree_to_scoring: null, export_chat: string,
/**
 * `path` is absolute: a new file, or a folder to make one in.
 */
export_backup: BackupFile,
/**
 * Checks the whole file, and changes nothing.
 */
plan_import: ImportPlan,
/**
 * Adds all that is not here yet, or on a failure nothing.
 */
import_backup: ImportReport, backups: Backups,
/**
 * A new folder gets its first backup at once. `null` ends the schedule, and its files stay.
 */
schedule_backups: Backups,
/**
 * Makes the schedule's next backup.
 */
back_up_now: BackupFile, finish_setup: null, doctor: Array<Check>, };

export type ManageRequest = { "type": "set_access", node: string | null, categories: Array<Category>, access: Access, } | { "type": "nodes", } | { "type": "add_node", name: string, address: string, login: Login, allow_http: boolean, } | { "type": "sign_in", node: string, login: Login, } | { "type": "remove_node", node: string, force: boolean, } | { "type": "certificates", node: string, } | { "type": "trust_certificate", node: string, fingerprint: string, } | { "type": "set_addresses", node: string, addresses: Array<string>, proxy: string | null, allow_http: boolean, } | { "type": "moves", node: string, } | { "type": "trust_move", node: string, moved: Move, } | { "type": "proxy", } | { "type": "set_proxy", url: string | null, } | { "type": "departures", limit: number, } | { "type": "departure_body", id: number, } | { "type": "clear_departures", } | { "type": "history", limit: number, } | { "type": "set_retention", days: number | null, } | { "type": "erase", item: Erasable, } | { "type": "empty_bin", as_of: number, } | { "type": "wallet", } | { "type": "ledger", before: number | null, limit: number, } | { "type": "set_budget", sats: number, } | { "type": "set_deposit_limit", sats: number, } | { "type": "accept_loss", entry: number, } | { "type": "set_mint", url: string, words: Entered | null, } | { "type": "fund_by_invoice", sats: number, } | { "type": "fund_by_token", token: Entered, } | { "type": "settle_wallet", } | { "type": "withdraw_as_token", } | { "type": "withdraw_to_invoice", invoice: string, } | { "type": "ledger_token", entry: number, } | { "type": "seed_words", } | { "type": "tokens", } | { "type": "create_token", name: string, scope: Scope, } | { "type": "change_token", name: string, scope: Scope, } | { "type": "revoke_token", name: string, } | { "type": "http_api", } | { "type": "set_http_api", port: number | null, } | { "type": "radio_assistant", node: string | null, } | { "type": "change_radio_assistant", node: string | null, change: RadioChange, } | { "type": "watching", } | { "type": "set_watch", settings: WatchSettings, } | { "type": "snooze", minutes: number, } | { "type": "save_media_into", media: MediaRef, folder: string, } | { "type": "purchases", } | { "type": "decline_offer", } | { "type": "buy", media: MediaRef, price_sats: number, } | { "type": "retry_purchase", id: number, } | { "type": "cancel_purchase", id: number, force: boolean, } | { "type": "folders", } | { "type": "add_folder", path: string, } | { "type": "remove_folder", folder: string, } | { "type": "skill_text", name: string, } | { "type": "save_skill", text: string, } | { "type": "delete_skill", name: string, } | { "type": "document_status", node: string | null, } | { "type": "scan_documents", node: string | null, reindex: boolean, } | { "type": "set_document_folder", node: string | null, folder: string, is_searched: boolean, } | { "type": "terminal_agents", } | { "type": "add_terminal_command", name: string, command: string, } | { "type": "remove_terminal_command", name: string, } | { "type": "start_terminal", terminal: NewTerminal, } | { "type": "scan_music", node: string | null, reindex: boolean, } | { "type": "cancel_scan", } | { "type": "music_status", } | { "type": "album_cover", album: AlbumId, } | { "type": "models", server: ModelServer, } | { "type": "add_model", server: ModelServer, model: string, } | { "type": "model_catalog", } | { "type": "install_model", model: string | null, } | { "type": "add_model_file", path: string, } | { "type": "installation", } | { "type": "cancel_installation", } | { "type": "delete_model", model: string, } | { "type": "unload_model", } | { "type": "local_model_settings", } | { "type": "set_local_model_settings", settings: LocalModelSettings, } | { "type": "remove_model", model: string, } | { "type": "choose_model", model: string | null, } | { "type": "limits", } | { "type": "set_limits", context_tokens: number | null, rounds: number | null, } | { "type": "set_automatic_fallback", on: boolean, } | { "type": "routstr", } | { "type": "change_routstr", change: RoutstrChange, } | { "type": "find_providers", } | { "type": "agree_to_scoring", model: string, scenarios: number, } | { "type": "export_chat", chat: ChatId, format: ExportFormat, } | { "type": "export_backup", path: string, } | { "type": "plan_import", path: string, choices: ImportChoices, } | { "type": "import_backup", path: string, choices: ImportChoices, } | { "type": "backups", } | { "type": "schedule_backups", schedule: BackupSchedule | null, } | { "type": "back_up_now", } | { "type": "finish_setup", } | { "type": "doctor", };

/**
 * What Skerry would do with a request, without doing it.
 */
export type Match = { call: ToolCall | null,
/**
 * The tools that a local model would get.
 */
offered: Array<string>, };

export type MediaAddress = { "state": "ready", url: string, } | { "state": "refused", problem: Problem, };

export type MediaKind = "film" | "song" | "podcast" | "image" | "file";

/**
 * Holds no onion name, address or credential.
 */
export type MediaRef = { "from": "track", id: TrackId, } | { "from": "file", node: string, path: string, } | { "from": "shared", node: string, id: string, } | { "from": "peer", node: string, peer: string, id: string, } | { "from": "owned", id: number, };

export type MediaUse = { "use": "play", media: MediaRef, } | { "use": "preview", media: MediaRef, } | { "use": "cover", album: AlbumId, } | { "use": "artwork", artwork: ArtworkRef, };

export type Message = { id: number, at: number, } & ({ "role": "user", text: string, input: Input, again: boolean, } | { "role": "tool", call: ToolCall, outcome: Outcome | null, sentence: string, card: Card | null, } | { "role": "reply",
/**
 * Markdown if a model wrote it, otherwise plain text.
 */
text: string, by: Author,
/**
 * The reply was stopped or broke off.
 */
partial: boolean,
/**
 * From the core: what really happened, where the model's words could suggest otherwise.
 */
notice: string | null, } | { "role": "question", question: Question, } | { "role": "error", problem: Problem, } | { "role": "withheld", categories: Array<Category>, });

export type Mode = "auto" | "help" | "research" | "system";

export type ModeInfo = { mode: Mode, title: string, purpose: string,
/**
 * Requests for an empty chat, which need no model. Auto has none: its own depend on the grants.
 */
suggestions: Array<string>, };

export type ModelCatalog = {
/**
 * Smallest first.
 */
models: Array<CatalogModel>,
/**
 * The address of the signed catalog in use. `null` for the bundled one.
 */
source: string | null,
/**
 * Why the catalog at the configured address was not used.
 */
refused: string | null, memory_bytes: number,
/**
 * `null` if no graphics processor was found.
 */
gpu_bytes: number | null, runner: ModelRunner,
/**
 * Whether the llama-server that Skerry starts is running now.
 */
loaded: boolean, };

export type ModelFit = "quick" | "slow" | "too_large";

export type ModelInfo = { id: string,
/**
 * It runs on this computer or, for the provider `node`, on that node.
 * False for a model that Ollama forwards to its cloud.
 */
local: boolean,
/**
 * Whether it can call tools, without which it cannot look anything up.
 */
tools: boolean, size_bytes: number | null,
/**
 * The most that it can read and write at once, if its server says.
 */
context_tokens: number | null, };

export type ModelList = {
/**
 * The server's address, or its node's name.
 */
place: string, models: Array<ModelInfo>, };

/**
 * What would fetch and run a model of the catalog.
 */
export type ModelRunner = { "type": "ollama" } | { "type": "llama_server", program: string, } | { "type": "missing", advice: string, };

/**
 * Where to find models.
 */
export type ModelServer = { provider: Provider,
/**
 * `null` means the provider's usual address, which for Ollama is `OLLAMA_HOST`.
 */
url: string | null,
/**
 * For the provider `node`. `null` means the current one.
 */
node: string | null,
/**
 * Refuse a model that is not local. For `openai`, also the owner's word that the server is no gateway.
 */
local: boolean,
/**
 * `null` means the key already kept for this server, if any.
 */
key: Entered | null, };

export type ModelStatus = {
/**
 * In the order tried.
 */
chain: Array<ChainLink>,
/**
 * The first that seems able to answer. Nothing outside this computer is contacted to find out.
 */
active: ChainLink | null,
/**
 * Why the first of the chain cannot answer, and the next step.
 */
problem: string | null,
/**
 * Whether a chat moves on to a model that is not local without asking.
 */
automatic_fallback: boolean, };

/**
 * A plain HTTP address whose name no longer resolves to where the owner agreed.
 */
export type Move = { address: string, from: Array<string>, to: Array<string>, };

export type MusicBrainzIds = { recording: string | null, track: string | null, release: string | null, release_group: string | null, artist: string | null, album_artist: string | null, };

export type MusicOrder = "title" | "year" | "added";

export type MusicOrigin = "folder" | "node" | "purchase";

export type MusicPage<T> = { items: Array<T>,
/**
 * On all pages together.
 */
total: number, };

/**
 * One folder of this computer, or a node's music or purchases, as the last scan left it.
 */
export type MusicPlace = { node: string, origin: MusicOrigin, path: string, tracks: number, albums: number,
/**
 * Why its tracks are unavailable.
 */
problem: string | null, skipped: Array<SkippedFile>,
/**
 * How many more were skipped than are listed.
 */
more_skipped: number, };

export type MusicQuery = {
/**
 * `null` means every node whose media is open.
 */
node: string | null,
/**
 * Words that must all be found, anywhere in a name. Empty lists everything.
 */
text: string,
/**
 * For tracks and albums. Without one they go by artist, or for a search best first.
 */
order?: MusicOrder, offset: number, limit: number, };

export type MusicStatus = { scan: ScanProgress | null, places: Array<MusicPlace>, };

export type NewTerminal = { agent: string,
/**
 * `null` means the home folder.
 */
folder: string | null, node: string | null,
/**
 * Each must be open to the cloud. With none, the agent gets no token.
 */
categories: Array<Category>,
/**
 * Whether it may ask for writes, which are confirmed like any other.
 */
write: boolean, keep_transcript: boolean, };

export type NewToken = {
/**
 * Given only this once: Skerry keeps its hash.
 */
token: Entered, name: string, created_at: number,
/**
 * To the minute.
 */
last_used: number | null,
/**
 * Names. The first is meant when a call names none.
 */
nodes: Array<string>, categories: Array<Category>,
/**
 * Whether it may ask for writes. The owner still confirms each.
 */
write: boolean,
/**
 * Whether its chats may use a model that is paid for in ecash.
 */
spend: boolean,
/**
 * `null` for no limit.
 */
calls_a_minute: number | null, };

/**
 * A node with its address, for the settings window and the command line.
 */
export type NodeDetails = {
/**
 * The first of `addresses`.
 */
url: string | null,
/**
 * In the order in which they are tried.
 */
addresses: Array<string>,
/**
 * The SOCKS proxy through which onion addresses are reached.
 */
proxy: string | null,
/**
 * The pinned certificate's SHA-256, or `null` over plain HTTP.
 */
fingerprint: string | null, name: string, kind: NodeKind, current: boolean, link: Link,
/**
 * All ten categories.
 */
grants: Array<Grant>, };

export type NodeHealth = { node: string, status: Badge,
/**
 * Worst first.
 */
incidents: Array<Incident>, };

export type NodeInfo = { name: string, kind: NodeKind, current: boolean, link: Link,
/**
 * All ten categories.
 */
grants: Array<Grant>, };

export type NodeKind = "archipelago" | "this_computer";

/**
 * Whose grants cover what came from one of a backup's nodes.
 */
export type NodeMatch = {
/**
 * In the backup.
 */
name: string,
/**
 * `null` leaves it waiting for a node of that name to be added.
 */
here: string | null, };

export type Note = { id: number, title: string, text: string, changed_at: number, };

export type NoteDraft = {
/**
 * `null` for a new note.
 */
id: number | null, title: string, text: string,
/**
 * Save it with any secret taken out, instead of failing with `holds_secret`.
 */
redact: boolean, };

/**
 * What a note said before it was changed or deleted.
 */
export type NoteVersion = { version: number,
/**
 * Whether the note itself is deleted now.
 */
deleted: boolean, note: Note, };

export type Offer = { media: MediaRef, node: string, seller: string, file_name: string, size_bytes: number, price_sats: number, };

export type Outcome = "ok" | "closed" | "invalid" | "declined" | "failed" | "unverified";

export type Overview = { version: string, theme: Theme,
/**
 * False until the first run is finished or skipped, or a node or grant exists.
 */
set_up: boolean, nodes: Array<NodeInfo>, };

export type Passage = { title: string,
/**
 * Its pieces are plain and matched by turns, starting with a plain one.
 */
snippet: Array<string>, citation: Citation, };

export type Phase = "thinking" | "reading" | "confirming" | "watching";

export type PinnedProvider = { address: string,
/**
 * The owner typed the address, so it may lead to this computer or a private network.
 */
typed: boolean, };

/**
 * Where a turn is kept.
 */
export type Place = { "in": "new_chat" } | { "in": "new_temporary_chat" } | { "in": "chat", chat: ChatId, } | { "in": "nowhere" };

export type Playable = { media: MediaRef, kind: MediaKind, title: string, artist: string | null, album: AlbumId | null, file_name: string, };

export type Playback = {
/**
 * The `place` of what is in the bar.
 */
current: number | null, position_secs: number,
/**
 * 0 if it is not known.
 */
duration_secs: number,
/**
 * From 0 to 1.
 */
volume: number, shuffle: boolean, repeat: Repeat, replay_gain: boolean, };

export type PlayerOrder = "pause" | "resume" | "next" | "previous";

export type PlayerState = {
/**
 * In playing order.
 */
queue: Array<Queued>, playback: Playback, };

export type Playlist = { id: PlaylistId, name: string, length: number, changed_at: number, };

/**
 * Places count from 0, and count withheld items too.
 */
export type PlaylistEdit = { "edit": "rename", name: string, } | { "edit": "add", items: Array<Playable>, } | { "edit": "remove", at: number, } | { "edit": "move", from: number, to: number, } | { "edit": "delete" };

export type PlaylistId = number;

/**
 * What a playlist was before a change.
 */
export type PlaylistVersion = { version: number, playlist: Playlist,
/**
 * Whether the playlist is gone now.
 */
deleted: boolean, };

/**
 * Where on the screen an item was pointed at, which decides who may read its name.
 */
export type Pointed = { "at": "message", id: number, } | { "at": "panel", node: string | null, category: Category, };

export type Price = { "state": "free" } | { "state": "selling", sats: number, } | { "state": "locked", sats: number, lightning: boolean, } | { "state": "owned" };

export type PricedModel = { id: string, context_tokens: number | null, sats_per_prompt_token: number, sats_per_reply_token: number,
/**
 * An estimate, for a question that takes one look-up.
 */
question_msat: number, tools: ToolUse, };

export type PrivacyRecord = {
/**
 * Newest first.
 */
departures: Array<Departure>,
/**
 * Whether there are earlier ones.
 */
more: boolean,
/**
 * Sentences on what the record leaves out.
 */
unlisted: Array<string>, };

export type Problem = { code: ErrorCode, message: string, };

export type Provider = "ollama" | "llama-server" | "node" | "openai" | "claude" | "routstr";

export type Purchase = {
/**
 * Also that of its `MediaRef::Owned`.
 */
id: number, at: number, stage: PurchaseStage,
/**
 * What holds it up. Skerry keeps trying.
 */
problem: Problem | null, media: MediaRef, node: string, seller: string, file_name: string, size_bytes: number, price_sats: number, };

export type PurchaseStage = { "stage": "checking" } | { "stage": "unpaid", invoice: string, code: QrCode, expires_at: number, } | { "stage": "lapsed" } | { "stage": "fetching", progress: Received, } | { "stage": "owned" };

export type Purchases = {
/**
 * What was last asked for. No invoice exists for it yet.
 */
offer: Offer | null,
/**
 * Newest first.
 */
purchases: Array<Purchase>, };

/**
 * A QR code, without its quiet zone.
 */
export type QrCode = {
/**
 * Modules along a side.
 */
size: number,
/**
 * Row by row, from the top left.
 */
dark: Array<boolean>, };

/**
 * Ends a turn. Its answer starts the next one in the same chat.
 */
export type Question = {
/**
 * Plain text, whoever wrote it.
 */
text: string, kind: QuestionKind, options: Array<Action>, by: Author, };

export type QuestionKind = "one" | "several" | "text" | "yes_no" | "item";

export type Queued = {
/**
 * Unique in the queue. Sorting by it undoes a shuffle.
 */
place: number, item: Playable,
/**
 * Only the part that a seller gives away.
 */
preview: boolean, };

export type RadioAssistant = { enabled: boolean,
/**
 * While off, anyone in radio range is answered.
 */
trusted_only: boolean,
/**
 * Answered whatever `trusted_only` says.
 */
allowed: Array<RadioContact>,
/**
 * Newest first. A log, not a list of blocked contacts.
 */
refused: Array<RadioRefusal>,
/**
 * What the node itself lets its assistant use. `null` if the node does not say.
 */
categories: Array<Category> | null,
/**
 * What writes the answers, for example `claude`.
 */
backend: string | null, };

export type RadioChange = { "kind": "enabled", on: boolean, } | { "kind": "trusted_only", on: boolean, } | { "kind": "allow", key: string, } | { "kind": "disallow", key: string, };

export type RadioContact = { key: string,
/**
 * The peer's own choice, so it proves nothing.
 */
name: string | null, };

/**
 * How a change ended. Never `working`.
 */
export type RadioReceipt = { state: WriteState, detail: string, };

export type RadioRefusal = {
/**
 * The peer's own choice, so it proves nothing.
 */
name: string | null,
/**
 * `null` if the asker gave none, and so cannot be allowed.
 */
key: string | null, at: number | null, };

export type Received = { bytes: number,
/**
 * 0 until it is known.
 */
total_bytes: number, };

export type Repeat = "off" | "all" | "one";

/**
 * Gains are in dB.
 */
export type ReplayGain = { track_gain: number | null, track_peak: number | null, album_gain: number | null, album_peak: number | null, };

export type ResumePoint = { position_secs: number, duration_secs: number, };

export type Review = "good" | "unreviewed" | "bad";

export type RoutstrChange = { "change": "switch", on: boolean, } | { "change": "relays", relays: Array<string>, } | { "change": "reviewers", reviewers: Array<string>, } | { "change": "pin" } & PinnedProvider | { "change": "unpin", address: string, } | { "change": "model", model: string | null, };

export type RoutstrProvider = { address: string, name: string, review: Review, pinned: boolean, mints: Array<string>,
/**
 * Cheapest first.
 */
models: Array<PricedModel>,
/**
 * The model that it would be asked for.
 */
choice: PricedModel | null,
/**
 * Why it is not used.
 */
obstacle: string | null, };

export type RoutstrSettings = { relays: Array<string>,
/**
 * The Nostr keys, in hex, whose reviews count.
 */
reviewers: Array<string>, pinned: Array<PinnedProvider>,
/**
 * `null` means each provider's cheapest model that can call tools.
 */
model: string | null, };

export type RoutstrStatus = { on: boolean, settings: RoutstrSettings,
/**
 * `null` until this process has looked for providers.
 */
searched_at: number | null,
/**
 * One sentence for each relay that did not answer.
 */
relay_problems: Array<string>,
/**
 * Those with no `obstacle` come first, in the order tried.
 */
providers: Array<RoutstrProvider>, };

/**
 * A file on its way into a folder that the owner chose.
 */
export type Save = { id: SaveId, media: MediaRef,
/**
 * Once saved, the name that it got.
 */
file_name: string, state: SaveState, };

export type SaveId = number;

export type SaveState = { "state": "running", progress: Received, } | { "state": "stopped", problem: Problem, } | { "state": "saved" };

export type SaveTarget = "preferences" | "playlist" | "skill";

export type ScanProgress = { found: number,
/**
 * `null` while files are still being found.
 */
to_read: number | null, read: number, };

export type ScanReport = {
/**
 * The files whose tags were read, because they were new or had changed.
 */
read: number, places: Array<MusicPlace>, };

export type Scene = { film: Playable, at_seconds: number, };

/**
 * What a token may do. It counts only as far as the owner's grants reach at the time.
 */
export type Scope = {
/**
 * Names. The first is meant when a call names none.
 */
nodes: Array<string>, categories: Array<Category>,
/**
 * Whether it may ask for writes. The owner still confirms each.
 */
write: boolean,
/**
 * Whether its chats may use a model that is paid for in ecash.
 */
spend: boolean,
/**
 * `null` for no limit.
 */
calls_a_minute: number | null, };

export type Series = { label: string,
/**
 * `null` is a gap.
 */
values: Array<number | null>, };

export type SessionStatus = "active" | "ended";

export type SettingsPage = "welcome" | "nodes" | "access" | "radio" | "folders" | "purchases" | "tokens" | "terminal" | "skills" | "model" | "routstr" | "privacy" | "backup" | "desktop" | "general";

/**
 * What applying a result does.
 */
export type SkillAction = "copy" | "fill" | { "call": string } | { "save": SaveTarget };

export type SkillField = { name: string, label: string, description: string, type: FieldKind, choices: Array<string>, optional: boolean, };

export type SkillInfo = { name: string, title: string, description: string, placeholder: string, tools: Array<string>, action: SkillAction,
/**
 * It is in the data folder, where it takes the place of a shipped skill of its name.
 */
own: boolean, };

export type SkillList = { skills: Array<SkillInfo>, broken: Array<BrokenSkill>, };

/**
 * The help point that asked.
 */
export type SkillOrigin = {
/**
 * In words, such as "The log of LND".
 */
view: string,
/**
 * `null` means the chat's own, or else the current one.
 */
node: string | null,
/**
 * That of the node's data in the view, which decides which models may be told of it.
 */
category: Category | null,
/**
 * The model may read it.
 */
chat: ChatId | null,
/**
 * The note that the form edits, for the snapshot.
 */
note: number | null, };

export type SkillProgress = { "state": "working", status: string, draft: string, } | { "state": "asking", question: Question, } | { "state": "ready", by: Author, notice: string | null, } | { "state": "failed", problem: Problem, };

/**
 * Listed until it is applied or dismissed. `stop` and `delete_chat` take its id, to stop or dismiss it.
 */
export type SkillRun = { id: ChatId,
/**
 * `null` for a free-form question.
 */
skill: SkillInfo | null,
/**
 * The start of the first request.
 */
title: string, origin: SkillOrigin, at: number, progress: SkillProgress, };

export type SkillRunView = { revision: number, run: SkillRun,
/**
 * The latest request or answer.
 */
request: string,
/**
 * The core's sentences about what was read since.
 */
steps: Array<string>,
/**
 * What stood in the run's way. Offer `open_category` with it, then a redo unless the run is only withheld.
 */
closed: ClosedCategory | null, fields: Array<SkillField>,
/**
 * The latest result, which outlasts a follow-up that fails. Only a `call` has several rows.
 */
rows: Array<{ [key in string]: JsonValue }>, };

export type SkippedFile = { path: string, reason: string, };

export type SortNames = { title: string | null, artist: string | null, album: string | null, album_artist: string | null, };

/**
 * In every state, the last listing is still shown.
 */
export type SourceState = "loading" | "ready" | "unreachable" | "failed";

export type Stake = "write" | "access" | "money" | "link";

/**
 * One file beside a film.
 */
export type Subtitles = {
/**
 * What its name adds to the film's, such as `en`.
 */
label: string,
/**
 * In the order of their starts.
 */
cues: Array<Cue>,
/**
 * Why it has no cues.
 */
problem: string | null, };

export type TerminalAgent = {
/**
 * What `start_terminal` takes.
 */
name: string, title: string,
/**
 * Who gets to read what it reads.
 */
vendor: string,
/**
 * For a command of the owner's own.
 */
command: string | null,
/**
 * `null` if it is not installed.
 */
path: string | null, };

export type TerminalAgents = { agents: Array<TerminalAgent>,
/**
 * False if the login shell failed or hung, so that only Skerry's own path was searched.
 */
shell_answered: boolean, };

export type TerminalOutput = { base64: string,
/**
 * Where to read from next, or `null` if there will be no more.
 */
next: number | null,
/**
 * It is all that is kept, for a cleared screen. The queries in it must not be answered.
 */
replay: boolean, };

export type TerminalReplies = {
/**
 * Waits until the view differs from `seen`.
 */
watch: TerminalView, select: null,
/**
 * Waits for output. `from` is the last reply's `next`, once that is drawn, or `null` to attach.
 */
read: TerminalOutput, type_in: null, resize: null,
/**
 * Ends the program and all that it started.
 */
end: null,
/**
 * Closes the tab of a chat that has ended.
 */
dismiss: null,
/**
 * Asks in the confirmation window, then opens the address in the browser.
 */
open_link: null, };

export type TerminalRequest = { "type": "watch", seen: TerminalView | null, } | { "type": "select", chat: ChatId, } | { "type": "read", chat: ChatId, from: number | null, } | { "type": "type_in", chat: ChatId, bytes: Array<number>, } | { "type": "resize", chat: ChatId, columns: number, rows: number, } | { "type": "end", chat: ChatId, } | { "type": "dismiss", chat: ChatId, } | { "type": "open_link", url: string, };

export type TerminalTab = { chat: Chat,
/**
 * Once it has ended, the agent's own command for carrying on its session.
 */
resume: string | null,
/**
 * False for a chat that ended earlier and kept no transcript.
 */
has_output: boolean, };

export type TerminalView = { theme: Theme, tabs: Array<TerminalTab>, front: ChatId | null, };

export type Theme = "system" | "dark" | "light";

export type TokenInfo = { name: string, created_at: number,
/**
 * To the minute.
 */
last_used: number | null,
/**
 * Names. The first is meant when a call names none.
 */
nodes: Array<string>, categories: Array<Category>,
/**
 * Whether it may ask for writes. The owner still confirms each.
 */
write: boolean,
/**
 * Whether its chats may use a model that is paid for in ecash.
 */
spend: boolean,
/**
 * `null` for no limit.
 */
calls_a_minute: number | null, };

export type Tone = "neutral" | "good" | "busy" | "warning" | "bad";

export type ToolCall = { tool: string, args: JsonValue, };

export type ToolInfo = { name: string, description: string, category: Category | null, write: boolean,
/**
 * Whether its category is open on the node.
 */
open: boolean, schema: JsonValue,
/**
 * A request that the instant path answers with this tool. `APP` stands for an app's name.
 */
example: string, };

/**
 * No catalogue says whether a model can call tools.
 */
export type ToolUse = "known" | "untried" | "refused";

export type Track = { id: TrackId, node: string,
/**
 * That of the first source.
 */
path: string, title: string, artists: Array<string>, album: string, album_id: AlbumId, album_artist: string | null, track: number | null, disc: number | null, year: number | null, duration_secs: number | null, genres: Array<string>,
/**
 * It is an episode, which starts where it was left.
 */
podcast: boolean, compilation: boolean,
/**
 * False while its drive is unplugged or its node is offline.
 */
available: boolean,
/**
 * Its copies, lossless ones first.
 */
sources: Array<TrackSource>, sort: SortNames, musicbrainz: MusicBrainzIds, replay_gain: ReplayGain, };

/**
 * Kept when a file is moved, renamed or retagged, and never given to another track.
 */
export type TrackId = number;

export type TrackSource = { origin: MusicOrigin,
/**
 * Absolute on this computer; on a node, from the top of its files or of its purchases.
 */
path: string,
/**
 * The extension, in lower case.
 */
format: string, size_bytes: number | null, };

export type TurnStatus = "idle" | "running" | "interrupted";

export type Unit = "percent" | "bytes_per_second" | "number";

/**
 * Pushed to the chat window. None of it is private to another window.
 */
export type Update = { "type": "turn", chat: ChatId, event: Event, } | { "type": "message", chat: ChatId, message: Message, } | { "type": "chat", chat: Chat, } | { "type": "chat_deleted", chat: ChatId, } | { "type": "overview" } | { "type": "watch" } | { "type": "saves" } | { "type": "purchases" } | { "type": "away" } | { "type": "show_chat", chat: ChatId, } | { "type": "skill_runs" } | { "type": "show_skill_run", run: ChatId, } | { "type": "refresh" } | { "type": "model" } | { "type": "apps", node: string, } | { "type": "notes", node: string, } | { "type": "playlists" } | { "type": "play", items: Array<Playable>, } | { "type": "player", order: PlayerOrder, } | { "type": "content" } | { "type": "show_grid", grid: Grid, text: string, origin: ContentOrigin | null, } | { "type": "music" } | { "type": "documents" } | { "type": "activity" } | { "type": "navigate", view: View, };

export type View = "chat" | "apps" | "nodes" | "notes" | "activity" | "films" | "music" | "podcasts" | "images" | "files" | "news" | "settings";

export type WalletSummary = { budget_sats: number,
/**
 * All that deposits took from the wallet, fees included, less what came back.
 */
used_sats: number, balance_sats: number,
/**
 * The part of `used_sats` that is in deposits which are still to be refunded.
 */
deposited_sats: number,
/**
 * The most that one deposit may be.
 */
deposit_limit_sats: number, mint: string | null,
/**
 * Whether an invoice, a payment or a deposit may still change the balance by itself.
 */
is_pending: boolean,
/**
 * No deposit is made until the owner has accepted this.
 */
loss: Loss | null, };

export type Watch = {
/**
 * False on the command line alone, and on a desktop with neither a tray nor notifications.
 */
running: boolean, settings: WatchSettings, snoozed_until: number | null,
/**
 * This computer is left out while it has nothing to watch.
 */
nodes: Array<NodeHealth>, };

export type WatchSettings = { notify: boolean,
/**
 * How full a disk may get, from 50 to 99.
 */
disk_percent: number, };

export type Withdrawal = { sats: number, token: string, };

export type Wording = { stake: Stake,
/**
 * For example "Restart LND?".
 */
title: string,
/**
 * For example "You, in the chat window".
 */
asker: string, node: string | null, changes: Array<Change>,
/**
 * Free-text values, whole and quoted.
 */
values: Array<Fact>,
/**
 * What else it will interrupt or share.
 */
consequences: Array<string>,
/**
 * The approve button's label, for example "Restart".
 */
verb: string, };

export type WriteState = "working" | "done" | "failed" | "unverified";

export const USUAL_CALLS_A_MINUTE = 120;

export const MAX_LIST_ITEMS = 10000;

export const TEMPORARY_PREFIX = "temporary-";

export const MODES: Record<Mode, ModeInfo> = {
  auto: {"mode":"auto","title":"Auto","purpose":"Everything that you have opened","suggestions":[]},
  help: {"mode":"help","title":"Help","purpose":"Skerry's manual, and nothing from a node","suggestions":["Show the manual","How do I add a node?","How do modes work?","Search the manual for secrets"]},
  research: {"mode":"research","title":"Research","purpose":"Files, media, notes and the web, with no change to a node","suggestions":["List my files","Show my notes","Find files named invoice","Search the web for lightning fees"]},
  system: {"mode":"system","title":"System","purpose":"The node: its apps, health, network, Bitcoin and settings","suggestions":["Is everything ok?","Show my apps","Disk space","What is using the most memory?"]},
};

export const MAX_MESSAGE_BYTES = 65536;
