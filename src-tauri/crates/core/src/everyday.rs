//! What any window may ask.

use skerry_assistant::tools_of;
use skerry_protocol::*;
use skerry_store::{Preference, Store};

use crate::Door;

impl Everyday for Door {
    async fn overview(&self) -> Reply<Overview> {
        let store = &self.core.assistant.store;
        let nodes: Vec<_> = self.core.describe_nodes()?.into_iter().map(|node| node.info).collect();
        let has_grant =
            nodes.iter().flat_map(|node| &node.grants).any(|grant| grant.access != Access::Closed);
        Ok(Overview {
            version: VERSION.to_owned(),
            theme: store.preference(Preference::THEME)?,
            set_up: nodes.len() > 1 || has_grant || store.preference(Preference::SET_UP)?,
            nodes,
        })
    }

    async fn use_node(&self, node: String) -> Reply<()> {
        self.core.make_current(self.core.record(Some(&node))?.id)
    }

    async fn set_theme(&self, theme: Theme) -> Reply<()> {
        self.core.assistant.set_theme(theme)
    }

    async fn model_status(&self) -> Reply<ModelStatus> {
        self.core.model_status().await
    }

    async fn tools(&self, node: Option<String>) -> Reply<Vec<ToolInfo>> {
        Ok(tools_of(&self.core.record(node.as_deref())?))
    }

    async fn match_request(&self, node: Option<String>, text: String) -> Reply<Match> {
        self.core.assistant.match_request(&self.core.record(node.as_deref())?, &text).await
    }

    async fn peek(&self, call: ToolCall) -> Reply<Card> {
        self.core.assistant.peek(call).await
    }

    async fn open_category(&self, node: String, category: Category, access: Access) -> Reply<()> {
        self.offer_access(&node, category, access).await
    }

    async fn open_link(&self, url: String) -> Reply<()> {
        self.confirm_link(&url).await
    }

    async fn media_addresses(&self, wanted: Vec<MediaUse>) -> Reply<Vec<MediaAddress>> {
        self.core.media_addresses(wanted).await
    }

    async fn check_media(&self, wanted: MediaUse) -> Reply<()> {
        self.core.check_media(&wanted).await
    }

    async fn save_media(&self, media: MediaRef) -> Reply<()> {
        self.core.offer_saving(media).await
    }

    async fn saves(&self) -> Reply<Vec<Save>> {
        self.core.saves()
    }

    async fn resume_save(&self, id: SaveId) -> Reply<()> {
        self.core.resume_save(id)
    }

    async fn dismiss_save(&self, id: SaveId) -> Reply<()> {
        self.core.dismiss_save(id).await
    }

    async fn offer_purchase(&self, media: MediaRef) -> Reply<()> {
        self.core.offer_purchase(&media).await
    }

    async fn away(&self) -> Reply<Option<Away>> {
        self.core.away()
    }

    async fn dismiss_away(&self) -> Reply<()> {
        self.core.dismiss_away();
        Ok(())
    }

    async fn chats(&self, offset: u32, limit: u32) -> Reply<Vec<Chat>> {
        Ok(self.core.assistant.store.chats(offset, limit)?)
    }

    async fn chat(&self, chat: ChatId, before: Option<MessageId>, limit: u32) -> Reply<ChatPage> {
        self.core.chat_page(&chat, before, limit)
    }

    async fn search_chats(&self, text: String) -> Reply<Vec<ChatHit>> {
        self.core.search_chats(&text)
    }

    async fn rename_chat(&self, chat: ChatId, title: String) -> Reply<()> {
        self.core.rename_chat(&chat, &title)
    }

    async fn delete_chat(&self, chat: ChatId) -> Reply<()> {
        self.core.delete_chat(chat).await
    }

    async fn show_terminal(&self, chat: ChatId) -> Reply<()> {
        self.core.show_terminal(&chat)
    }

    async fn chat_changes(&self) -> Reply<Vec<ChatChange>> {
        Ok(self.core.assistant.store.chat_changes()?)
    }

    async fn undo_chat_change(&self, chat: ChatId, change: ChatChangeKind) -> Reply<()> {
        self.core.assistant.store.undo_chat_change(&chat, change)?;
        self.core.assistant.announce(&chat);
        Ok(())
    }

    async fn stop(&self, chat: ChatId) -> Reply<()> {
        self.core.assistant.stop(&chat).await;
        Ok(())
    }

    async fn skills(&self) -> Reply<SkillList> {
        self.core.assistant.skills().list()
    }

    async fn start_skill_run(
        &self,
        skill: Option<String>,
        origin: SkillOrigin,
        fields: FieldValues,
        text: String,
    ) -> Reply<ChatId> {
        self.core.assistant.start_skill_run(self.caller, skill.as_deref(), (origin, fields), text).await
    }

    async fn edit_skill_result(&self, run: ChatId, rows: Vec<FieldValues>) -> Reply<()> {
        self.core.assistant.edit_skill_result(&run, rows)
    }

    async fn continue_skill_run(&self, run: ChatId, input: Input) -> Reply<()> {
        self.core.assistant.continue_skill_run(self.caller, &run, input).await
    }

    async fn skill_runs(&self) -> Reply<Vec<SkillRun>> {
        self.core.assistant.skill_runs()
    }

    async fn skill_run(&self, run: ChatId, seen: Option<u64>) -> Reply<SkillRunView> {
        self.core.assistant.watch_skill_run(&run, seen).await
    }

    async fn leave_skill_run(&self, run: ChatId) -> Reply<()> {
        self.core.assistant.leave_skill_run(&run);
        Ok(())
    }

    async fn apply_skill_run(&self, run: ChatId, rows: Vec<FieldValues>) -> Reply<Applied> {
        self.apply_result(&run, rows).await
    }

    async fn complete(&self, node: Option<String>, mode: Mode, text: String) -> Reply<Vec<String>> {
        self.core.assistant.complete(&self.core.record(node.as_deref())?, mode, &text).await
    }

    async fn read_ahead(&self, ask: Ask) -> Reply<()> {
        self.core.assistant.read_ahead(ask);
        Ok(())
    }

    async fn notes(&self, node: Option<String>, query: String) -> Reply<Vec<Note>> {
        self.core.read_notes(node.as_deref(), |store, node| store.notes(node, &query))
    }

    async fn save_note(&self, node: Option<String>, draft: NoteDraft) -> Reply<Note> {
        self.core.save_note(node.as_deref(), &draft)
    }

    async fn delete_note(&self, node: Option<String>, id: NoteId) -> Reply<()> {
        self.core.change_notes(node.as_deref(), |store, node| store.delete_note(node, id))
    }

    async fn note_versions(&self, node: Option<String>) -> Reply<Vec<NoteVersion>> {
        self.core.read_notes(node.as_deref(), |store, node| store.note_versions(node))
    }

    async fn restore_note(&self, node: Option<String>, version: i64) -> Reply<Note> {
        self.core.change_notes(node.as_deref(), |store, node| store.restore_note(node, version))
    }

    async fn playlists(&self) -> Reply<Vec<Playlist>> {
        self.read_playlists(Store::playlists)
    }

    async fn playlist_items(&self, id: PlaylistId) -> Reply<Vec<Option<Playable>>> {
        self.shown_playlist(id).await
    }

    async fn create_playlist(&self, name: String, items: Vec<Playable>) -> Reply<Playlist> {
        self.new_playlist(&name, &items)
    }

    async fn edit_playlist(&self, id: PlaylistId, edit: PlaylistEdit) -> Reply<i64> {
        self.apply_playlist_edit(id, edit)
    }

    async fn playlist_versions(&self) -> Reply<Vec<PlaylistVersion>> {
        self.read_playlists(Store::playlist_versions)
    }

    async fn restore_playlist(&self, version: i64) -> Reply<Playlist> {
        self.change_playlists(|store| store.restore_playlist(version))
    }

    async fn player_state(&self) -> Reply<PlayerState> {
        self.saved_player().await
    }

    async fn may_show(&self, media: Vec<MediaRef>) -> Reply<Vec<bool>> {
        self.which_show(media).await
    }

    async fn save_queue(&self, queue: Vec<Queued>) -> Reply<()> {
        self.keep_queue(queue)
    }

    async fn save_playback(&self, playback: Playback) -> Reply<()> {
        Ok(self.core.assistant.store.jot_preference(Preference::PLAYBACK, playback)?)
    }

    async fn report_player(&self, possible: Vec<PlayerOrder>) -> Reply<()> {
        *self.core.assistant.screen.player_orders.lock() = possible;
        Ok(())
    }

    async fn resume_points(&self, media: Vec<MediaRef>) -> Reply<Vec<Option<ResumePoint>>> {
        self.where_left(media).await
    }

    async fn set_resume_point(&self, media: MediaRef, point: Option<ResumePoint>) -> Reply<()> {
        self.keep_resume_point(&media, point)
    }

    async fn subtitles(&self, film: MediaRef) -> Reply<Vec<Subtitles>> {
        self.core.subtitles(&film).await
    }

    async fn replay_gain(&self, track: TrackId) -> Reply<ReplayGain> {
        self.gain_of(track).await
    }

    async fn content(&self, query: ContentQuery) -> Reply<ContentPage> {
        self.read_content(query).await
    }

    async fn refresh_content(&self, node: Option<String>, force: bool) -> Reply<()> {
        self.list_content_again(node.as_deref(), force).await
    }

    async fn open_indeehub(&self, node: String) -> Reply<()> {
        self.show_indeehub(&node)
    }

    async fn music_tracks(&self, query: MusicQuery, album: Option<AlbumId>) -> Reply<MusicPage<Track>> {
        self.read_music(query, move |catalog, query| catalog.tracks(query, album)).await
    }

    async fn music_albums(&self, query: MusicQuery, artist: Option<ArtistId>) -> Reply<MusicPage<Album>> {
        self.read_music(query, move |catalog, query| catalog.albums(query, artist)).await
    }

    async fn music_artists(&self, query: MusicQuery) -> Reply<MusicPage<Artist>> {
        self.read_music(query, |catalog, query| catalog.artists(query)).await
    }

    async fn activity(&self, before: Option<ActivityId>, limit: u32) -> Reply<Vec<Activity>> {
        self.core.activity(before, limit)
    }

    async fn restore_snapshot(&self, entry: ActivityId) -> Reply<()> {
        self.restore(entry).await
    }
}
