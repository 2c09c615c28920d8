//! The wallet's one keyring entry: the key to its files, then its seed words.

use bip39::{Language, Mnemonic};
use secrecy::{ExposeSecret, SecretString};
use skerry_protocol::{ErrorCode, Problem, Reply};

use super::{
    Wallet, invalid,
    journal::{self, Journal, faulty},
    purse::Purse,
};

const KEYRING_ENTRY: &str = "wallet";

pub struct Keys {
    file_key: SecretString,
    pub words: Mnemonic,
}

impl Keys {
    /// In this form SQLCipher takes it as it is, and does not spend time on stretching it.
    pub fn file_key(&self) -> String {
        format!("x'{}'", self.file_key.expose_secret())
    }

    fn parse(entry: &SecretString) -> Option<Self> {
        let (file_key, words) = entry.expose_secret().split_once(' ')?;
        Some(Self { file_key: file_key.into(), words: parse_words(words).ok()? })
    }
}

impl Wallet {
    /// For the last guard. With no wallet it leaves the keyring alone.
    pub async fn secrets(&self) -> Reply<Vec<SecretString>> {
        let keys = if self.exists() { self.kept_keys().await? } else { None };
        Ok(keys.into_iter().flat_map(|keys| [keys.words.to_string().into(), keys.file_key]).collect())
    }

    /// Only for the owner's eyes. It needs no journal, since the words matter most when that is damaged.
    pub async fn seed_words(&self) -> Reply<SecretString> {
        if !self.exists() {
            self.journal_or_new().await?;
        }
        Ok(self.keys().await?.words.to_string().into())
    }

    /// Reads all of both files.
    pub async fn check_files(&self) -> Reply<()> {
        let Some(journal) = self.journal().await? else { return Ok(()) };
        let key = self.keys().await?.file_key();
        journal::SCHEMA.check(&self.folder(), Some(&key)).map_err(faulty)?;
        Purse::check_present(&self.folder(), journal.totals()?.balance)?;
        Purse::check(&self.folder(), &key)
    }

    pub(super) async fn journal(&self) -> Reply<Option<&Journal>> {
        if self.0.journal.initialized() || self.exists() {
            self.journal_or_new().await.map(Some)
        } else {
            Ok(None)
        }
    }

    pub(super) async fn journal_or_new(&self) -> Reply<&Journal> {
        let open = async || {
            // Two first runs at once must not each make a key.
            let _only_maker = self.wait_for_lock("wallet-keys.lock", self.0.patience.queue).await?;
            let is_new = !self.exists() && self.kept_keys().await?.is_none();
            if is_new {
                let words = Mnemonic::generate(12).expect("12 words make a mnemonic");
                self.keep(&Keys { file_key: cdk::secret::Secret::generate().to_string().into(), words })
                    .await?;
            }
            let key = self.keys().await?.file_key();
            std::fs::create_dir_all(self.folder()).map_err(faulty)?;
            let journal = Journal::open(&self.folder(), &key)?;
            if is_new {
                journal.edit_terms(|terms| terms.is_seed_new = true)?;
            }
            Ok(journal)
        };
        self.0.journal.get_or_try_init(open).await
    }

    /// Read anew each time, because another process may have restored other words.
    pub(super) async fn keys(&self) -> Reply<Keys> {
        self.kept_keys().await?.ok_or_else(lost_keys)
    }

    pub(super) async fn replace_words(&self, words: Mnemonic) -> Reply<()> {
        self.keep(&Keys { words, ..self.keys().await? }).await
    }

    fn exists(&self) -> bool {
        self.folder().exists()
    }

    async fn kept_keys(&self) -> Reply<Option<Keys>> {
        let entry = self.0.secrets.get(KEYRING_ENTRY).await?;
        entry.map(|entry| Keys::parse(&entry).ok_or_else(lost_keys)).transpose()
    }

    async fn keep(&self, keys: &Keys) -> Reply<()> {
        let entry = format!("{} {}", keys.file_key.expose_secret(), keys.words);
        Ok(self.0.secrets.set(KEYRING_ENTRY, entry.into()).await?)
    }
}

pub fn parse_words(typed: &str) -> Reply<Mnemonic> {
    Mnemonic::parse_in_normalized(Language::English, &typed.to_lowercase()).map_err(|error| {
        invalid(match error {
            bip39::Error::BadWordCount(count) => {
                format!("A seed has 12 or 24 words, and that is {count}. Enter them all, in order.")
            }
            bip39::Error::UnknownWord(at) => {
                format!("Word {} is not a seed word. Check its spelling.", at + 1)
            }
            _ => "Those words do not make a seed. Check each one, and their order.".to_owned(),
        })
    })
}

fn lost_keys() -> Problem {
    let message = "The wallet's key is not in this keyring, so its files cannot be read. Bring back the old \
                   keyring, or move the `wallet` folder out of Skerry's data folder and restore from your seed words.";
    Problem::new(ErrorCode::Keyring, message)
}
