//! Secrets, in the OS keyring and nowhere else. A keyring that cannot be read is an error,
//! never an empty one.

use std::{collections::HashMap, sync::Arc, time::Duration};

use parking_lot::Mutex;
use secrecy::{ExposeSecret, SecretString};
use skerry_protocol::{ErrorCode, Problem};

use crate::Home;

/// Long enough for the owner to answer the keyring's own unlock prompt.
const DEADLINE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Secrets(Backend);

#[derive(Clone)]
enum Backend {
    Keyring { service: String },
    Memory(Arc<Mutex<HashMap<String, SecretString>>>),
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum KeyringError {
    #[error(
        "No keyring is running, and Skerry keeps secrets nowhere else. Install GNOME Keyring \
         (`sudo apt install gnome-keyring`), KWallet or KeePassXC, log in again, then start Skerry again."
    )]
    Missing,
    #[error("The keyring could not be opened ({0}). Unlock it, then try again.")]
    Unreadable(String),
}

impl Secrets {
    pub fn keyring(home: &Home) -> Self {
        Self(Backend::Keyring { service: home.keyring_service().to_owned() })
    }

    /// Forgets everything when the last clone is dropped. For nodes that exist only in a test.
    pub fn in_memory() -> Self {
        Self(Backend::Memory(Arc::default()))
    }

    pub async fn get(&self, name: &str) -> Result<Option<SecretString>, KeyringError> {
        match &self.0 {
            Backend::Memory(entries) => Ok(entries.lock().get(name).cloned()),
            Backend::Keyring { service } => {
                with_entry(service, name, |entry| unless_absent(entry.get_password().map(SecretString::from)))
                    .await
            }
        }
    }

    /// A new kind of entry must also be read in the assistant's `Models::outside`, for the last guard.
    pub async fn set(&self, name: &str, secret: SecretString) -> Result<(), KeyringError> {
        match &self.0 {
            Backend::Memory(entries) => {
                entries.lock().insert(name.to_owned(), secret);
                Ok(())
            }
            Backend::Keyring { service } => {
                with_entry(service, name, move |entry| entry.set_password(secret.expose_secret())).await
            }
        }
    }

    pub async fn delete(&self, name: &str) -> Result<(), KeyringError> {
        match &self.0 {
            Backend::Memory(entries) => {
                entries.lock().remove(name);
                Ok(())
            }
            Backend::Keyring { service } => {
                with_entry(service, name, |entry| unless_absent(entry.delete_credential()).map(drop)).await
            }
        }
    }

    /// Proves that a secret can be kept, before anything that would make one.
    pub async fn check(&self) -> Result<(), KeyringError> {
        let probe = format!("probe-{}", crate::random_id());
        self.set(&probe, "probe".into()).await?;
        self.delete(&probe).await
    }
}

impl From<KeyringError> for Problem {
    fn from(error: KeyringError) -> Self {
        Problem::new(ErrorCode::Keyring, error.to_string())
    }
}

fn unless_absent<T>(result: keyring::Result<T>) -> keyring::Result<Option<T>> {
    match result {
        Err(keyring::Error::NoEntry) => Ok(None),
        other => other.map(Some),
    }
}

async fn with_entry<T: Send + 'static>(
    service: &str,
    name: &str,
    work: impl FnOnce(&keyring::Entry) -> keyring::Result<T> + Send + 'static,
) -> Result<T, KeyringError> {
    let (service, name) = (service.to_owned(), name.to_owned());
    let (sender, receiver) = tokio::sync::oneshot::channel();
    // A plain thread, because the runtime would wait at exit for a blocking task stuck on a prompt.
    std::thread::spawn(move || {
        let _ = sender.send(keyring::Entry::new(&service, &name).and_then(|entry| work(&entry)));
    });
    match tokio::time::timeout(DEADLINE, receiver).await {
        Ok(Ok(Ok(value))) => Ok(value),
        Ok(Ok(Err(keyring::Error::NoDefaultStore))) => Err(KeyringError::Missing),
        Ok(Ok(Err(error))) => Err(KeyringError::Unreadable(error.to_string())),
        Ok(Err(_)) | Err(_) => Err(KeyringError::Unreadable("it did not answer".to_owned())),
    }
}
