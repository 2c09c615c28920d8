//! What the settings window and the command line may ask besides.

use skerry_protocol::*;
use skerry_store::Preference;

use crate::Door;

impl Manage for Door {
    async fn set_access(&self, node: Option<String>, categories: Vec<Category>, access: Access) -> Reply<()> {
        self.change_access(node.as_deref(), &categories, access).await
    }

    async fn nodes(&self) -> Reply<Vec<NodeDetails>> {
        self.core.describe_nodes()
    }

    async fn add_node(
        &self,
        name: String,
        address: String,
        login: Login,
        allow_http: bool,
    ) -> Reply<NodeDetails> {
        self.core.add_node(&name, &address, &login, allow_http).await
    }

    async fn sign_in(&self, node: String, login: Login) -> Reply<()> {
        self.core.sign_in_again(&node, &login).await
    }

    async fn remove_node(&self, node: String, force: bool) -> Reply<()> {
        self.core.remove_node(&node, force).await
    }

    async fn certificates(&self, node: String) -> Reply<Certificates> {
        self.core.certificates(&node).await
    }

    async fn trust_certificate(&self, node: String, fingerprint: String) -> Reply<()> {
        self.accept_certificate(&node, &fingerprint).await
    }

    async fn models(&self, server: ModelServer) -> Reply<ModelList> {
        self.core.list_models(&server).await
    }

    async fn add_model(&self, server: ModelServer, model: String) -> Reply<ModelStatus> {
        self.vet_and_add(&server, &model).await
    }

    async fn model_catalog(&self) -> Reply<ModelCatalog> {
        self.core.model_catalog().await
    }

    async fn install_model(&self, model: Option<String>) -> Reply<ModelStatus> {
        self.install_from_catalog(model.as_deref()).await
    }

    async fn add_model_file(&self, path: String) -> Reply<ModelStatus> {
        self.install_from_file(&path).await
    }

    async fn installation(&self) -> Reply<Option<Installation>> {
        Ok(self.core.installing.current())
    }

    async fn cancel_installation(&self) -> Reply<()> {
        self.core.installing.cancel();
        Ok(())
    }

    async fn delete_model(&self, model: String) -> Reply<ModelStatus> {
        self.core.delete_download(&model).await
    }

    async fn unload_model(&self) -> Reply<()> {
        self.core.assistant.models.llama_server.unload().await;
        Ok(())
    }

    async fn local_model_settings(&self) -> Reply<LocalModelSettings> {
        Ok(self.core.assistant.store.preference(Preference::LOCAL_MODEL)?)
    }

    async fn set_local_model_settings(&self, settings: LocalModelSettings) -> Reply<()> {
        self.change_local_model_settings(settings).await
    }

    async fn remove_model(&self, model: String) -> Reply<ModelStatus> {
        self.core.remove_model(&model).await
    }

    async fn choose_model(&self, model: Option<String>) -> Reply<ModelStatus> {
        self.put_first(model.as_deref()).await
    }

    async fn limits(&self) -> Reply<Limits> {
        Ok(self.core.assistant.store.preference(Preference::LIMITS)?)
    }

    async fn set_limits(&self, context_tokens: Option<u32>, rounds: Option<u32>) -> Reply<Limits> {
        self.change_limits(context_tokens, rounds)
    }

    async fn set_automatic_fallback(&self, on: bool) -> Reply<ModelStatus> {
        self.switch_fallback(on).await
    }

    async fn routstr(&self) -> Reply<RoutstrStatus> {
        self.core.routstr_status().await
    }

    async fn change_routstr(&self, change: RoutstrChange) -> Reply<RoutstrStatus> {
        self.alter_routstr(change).await
    }

    async fn find_providers(&self) -> Reply<RoutstrStatus> {
        self.core.find_providers().await
    }

    async fn agree_to_scoring(&self, model: String, scenarios: u32) -> Reply<()> {
        self.confirm_scoring(&model, scenarios).await
    }

    async fn export_chat(&self, chat: ChatId, format: ExportFormat) -> Reply<String> {
        self.core.export_chat(&chat, format)
    }

    async fn export_backup(&self, path: String) -> Reply<BackupFile> {
        self.export_to(&path).await
    }

    async fn plan_import(&self, path: String, choices: ImportChoices) -> Reply<ImportPlan> {
        self.import_plan(&path, choices).await
    }

    async fn import_backup(&self, path: String, choices: ImportChoices) -> Reply<ImportReport> {
        self.import_from(path, choices).await
    }

    async fn backups(&self) -> Reply<Backups> {
        self.core.backups()
    }

    async fn schedule_backups(&self, schedule: Option<BackupSchedule>) -> Reply<Backups> {
        self.change_schedule(schedule).await
    }

    async fn back_up_now(&self) -> Reply<BackupFile> {
        self.core.scheduled_backup().await
    }

    async fn finish_setup(&self) -> Reply<()> {
        self.core.assistant.store.set_preference(Preference::SET_UP, true)?;
        self.core.update(Update::Overview);
        Ok(())
    }

    async fn doctor(&self) -> Reply<Vec<Check>> {
        self.core.doctor().await
    }

    async fn set_addresses(
        &self,
        node: String,
        addresses: Vec<String>,
        proxy: Option<String>,
        allow_http: bool,
    ) -> Reply<NodeDetails> {
        self.change_addresses(&node, &addresses, proxy.as_deref(), allow_http).await
    }

    async fn moves(&self, node: String) -> Reply<Vec<Move>> {
        self.find_moves(&node).await
    }

    async fn trust_move(&self, node: String, moved: Move) -> Reply<()> {
        self.accept_move(&node, &moved).await
    }

    async fn proxy(&self) -> Reply<Option<String>> {
        Ok(self.core.proxy()?.map(String::from))
    }

    async fn set_proxy(&self, url: Option<String>) -> Reply<Option<String>> {
        Ok(self.change_proxy(url.as_deref()).await?.map(String::from))
    }

    async fn departures(&self, limit: u32) -> Reply<PrivacyRecord> {
        self.core.privacy_record(limit)
    }

    async fn departure_body(&self, id: DepartureId) -> Reply<String> {
        self.core.departure_body(id)
    }

    async fn clear_departures(&self) -> Reply<()> {
        self.forget_departures().await
    }

    async fn history(&self, limit: u32) -> Reply<History> {
        self.core.history(limit)
    }

    async fn set_retention(&self, days: Option<u32>) -> Reply<()> {
        self.change_retention(days).await
    }

    async fn erase(&self, item: Erasable) -> Reply<()> {
        self.erase_item(item).await
    }

    async fn empty_bin(&self, as_of: Millis) -> Reply<()> {
        self.erase_bin(as_of).await
    }

    async fn wallet(&self) -> Reply<WalletSummary> {
        self.wallet_summary().await
    }

    async fn ledger(&self, before: Option<LedgerId>, limit: u32) -> Reply<Vec<LedgerEntry>> {
        self.core.wallet().ledger(before, limit).await
    }

    async fn set_budget(&self, sats: u64) -> Reply<WalletSummary> {
        self.change_budget(sats).await
    }

    async fn set_deposit_limit(&self, sats: u64) -> Reply<WalletSummary> {
        self.change_deposit_limit(sats).await
    }

    async fn accept_loss(&self, entry: LedgerId) -> Reply<WalletSummary> {
        self.carry_on_after(entry).await
    }

    async fn set_mint(&self, url: String, words: Option<Entered>) -> Reply<WalletSummary> {
        Box::pin(self.change_mint(&url, words.as_ref().map(Entered::expose))).await
    }

    async fn fund_by_invoice(&self, sats: u64) -> Reply<FundingInvoice> {
        let (entry, invoice) = Box::pin(self.core.wallet().invoice(sats)).await?;
        Ok(FundingInvoice { entry, sats, code: crate::qr::invoice_code(&invoice)?, invoice })
    }

    async fn fund_by_token(&self, token: Entered) -> Reply<LedgerEntry> {
        Box::pin(self.core.wallet().receive(token.expose())).await
    }

    async fn settle_wallet(&self) -> Reply<WalletSummary> {
        Box::pin(self.core.wallet().settle()).await?;
        self.core.wallet().summary().await
    }

    async fn withdraw_as_token(&self) -> Reply<Withdrawal> {
        Box::pin(self.take_out_token()).await
    }

    async fn withdraw_to_invoice(&self, invoice: String) -> Reply<LedgerEntry> {
        Box::pin(self.pay_invoice(&invoice)).await
    }

    async fn ledger_token(&self, entry: LedgerId) -> Reply<Withdrawal> {
        self.show_token(entry).await
    }

    async fn seed_words(&self) -> Reply<String> {
        self.show_seed().await
    }

    async fn tokens(&self) -> Reply<Vec<TokenInfo>> {
        self.core.list_tokens()
    }

    async fn create_token(&self, name: String, scope: Scope) -> Reply<NewToken> {
        self.make_token(&name, &scope).await
    }

    async fn change_token(&self, name: String, scope: Scope) -> Reply<TokenInfo> {
        self.rescope_token(&name, &scope).await
    }

    async fn revoke_token(&self, name: String) -> Reply<()> {
        self.core.revoke_token(&name)
    }

    async fn http_api(&self) -> Reply<HttpApi> {
        self.core.http_api()
    }

    async fn set_http_api(&self, port: Option<u16>) -> Reply<()> {
        self.switch_http(port).await
    }

    async fn terminal_agents(&self) -> Reply<TerminalAgents> {
        self.core.terminal_agents().await
    }

    async fn skill_text(&self, name: String) -> Reply<String> {
        self.core.assistant.skills().text(&name)
    }

    async fn save_skill(&self, text: String) -> Reply<SkillInfo> {
        let skill = self.core.assistant.skills().check(&text)?;
        self.keep_skill(&skill, false).await.map(|_| skill.info)
    }

    async fn delete_skill(&self, name: String) -> Reply<()> {
        self.drop_skill(&name).await
    }

    async fn add_terminal_command(&self, name: String, command: String) -> Reply<()> {
        self.add_own_command(&name, &command).await
    }

    async fn remove_terminal_command(&self, name: String) -> Reply<()> {
        self.core.remove_terminal_command(&name)
    }

    async fn start_terminal(&self, terminal: NewTerminal) -> Reply<Chat> {
        self.begin_terminal(terminal).await
    }

    async fn radio_assistant(&self, node: Option<String>) -> Reply<RadioAssistant> {
        self.core.assistant.radio_assistant(&self.core.record(node.as_deref())?).await
    }

    async fn change_radio_assistant(&self, node: Option<String>, change: RadioChange) -> Reply<RadioReceipt> {
        let node = self.core.record(node.as_deref())?;
        self.core.assistant.change_radio_assistant(self.caller, &node, &change).await
    }

    async fn watching(&self) -> Reply<Watch> {
        self.core.watch_at(skerry_store::now())
    }

    async fn set_watch(&self, settings: WatchSettings) -> Reply<()> {
        self.core.set_watch(settings)
    }

    async fn snooze(&self, minutes: u32) -> Reply<()> {
        self.core.snooze(minutes)
    }

    async fn save_media_into(&self, media: MediaRef, folder: String) -> Reply<SaveId> {
        self.save_into_named(media, &folder).await
    }

    async fn purchases(&self) -> Reply<Purchases> {
        self.core.purchases()
    }

    async fn decline_offer(&self) -> Reply<()> {
        self.core.decline_offer();
        Ok(())
    }

    async fn buy(&self, media: MediaRef, price_sats: u64) -> Reply<i64> {
        self.begin_purchase(&media, price_sats).await
    }

    async fn retry_purchase(&self, id: i64) -> Reply<()> {
        self.core.follow_purchase(id)
    }

    async fn cancel_purchase(&self, id: i64, force: bool) -> Reply<()> {
        self.abandon_purchase(id, force).await
    }

    async fn folders(&self) -> Reply<Vec<Folder>> {
        self.list_folders()
    }

    async fn add_folder(&self, path: String) -> Reply<Folder> {
        self.share_folder(&path).await
    }

    async fn remove_folder(&self, folder: String) -> Reply<()> {
        self.unshare_folder(&folder)
    }

    async fn scan_music(&self, node: Option<String>, reindex: bool) -> Reply<ScanReport> {
        self.scan_now(node.as_deref(), reindex).await
    }

    async fn document_status(&self, node: Option<String>) -> Reply<DocumentStatus> {
        self.describe_documents(node.as_deref()).await
    }

    async fn scan_documents(&self, node: Option<String>, reindex: bool) -> Reply<DocumentStatus> {
        self.index_documents(node.as_deref(), reindex).await
    }

    async fn set_document_folder(
        &self,
        node: Option<String>,
        folder: String,
        is_searched: bool,
    ) -> Reply<()> {
        self.pick_document_folder(node.as_deref(), &folder, is_searched).await
    }

    async fn cancel_scan(&self) -> Reply<()> {
        self.core.assistant.documents().cancel();
        self.core.assistant.music().cancel();
        Ok(())
    }

    async fn music_status(&self) -> Reply<MusicStatus> {
        self.describe_music().await
    }

    async fn album_cover(&self, album: AlbumId) -> Reply<Option<String>> {
        Ok(self.cover_file(album).await?.map(|path| path.to_string_lossy().into_owned()))
    }
}
