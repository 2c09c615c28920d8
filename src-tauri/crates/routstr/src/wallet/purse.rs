//! The proofs, kept by cdk, and all that is said to the mint about them.
//!
//! cdk's `prepare_send` is not used. Its swap runs inside the send and owns no inputs, so after a lost
//! reply recovery frees proofs that are spent. A plain swap recovers exactly, and the token is cut from
//! what it leaves.

use std::{path::Path, sync::Arc};

use cdk::{
    Amount, Error,
    amount::SplitTarget,
    nuts::{CheckStateRequest, CurrencyUnit, Proofs, ProofsMethods, PublicKey, RestoreRequest, State, Token},
    wallet::{
        BaseHttpClient, WalletBuilder,
        types::{KeysetLoadPolicy, OperationData, WalletSaga},
    },
};
use cdk_sqlite::WalletSqliteDatabase;
use skerry_protocol::{ErrorCode, Problem, Reply};
use skerry_store::{Fault, check_pages};

use super::{
    journal::{faulty, unusable},
    keys::Keys,
    transport::ToMint,
};

const FILE: &str = "proofs.db";
const LONGEST_COMPLAINT: usize = 160;

pub struct Purse {
    pub cdk: cdk::Wallet,
}

/// How to come by a token of one keyset and an exact value.
pub struct Cut {
    /// Empty if the purse holds the right proofs already.
    inputs: Proofs,
    parts: Vec<Amount>,
    pub swap_fee: u64,
    /// What the mint will take from whoever redeems the token.
    pub redeem_fee: u64,
}

impl Purse {
    pub async fn open(folder: &Path, keys: &Keys, transport: ToMint) -> Reply<Self> {
        let opened = WalletSqliteDatabase::new((folder.join(FILE), keys.file_key())).await;
        // cdk's error does not say whether the file is damaged.
        let store = opened.map_err(|error| {
            Self::check(folder, &keys.file_key()).err().unwrap_or_else(|| unusable(error))
        })?;
        let mint = transport.mint_url();
        let builder = WalletBuilder::new()
            .client(BaseHttpClient::with_transport(mint.clone(), transport, None))
            .mint_url(mint)
            .unit(CurrencyUnit::Sat)
            .localstore(Arc::new(store))
            .seed(keys.words.to_seed_normalized(""))
            .target_proof_count(1)
            .without_rate_limiting()
            .use_http_subscription();
        Ok(Self { cdk: builder.build().map_err(problem)? })
    }

    pub fn check(folder: &Path, key: &str) -> Reply<()> {
        check_pages(&folder.join(FILE), Some(key)).map_err(faulty)
    }

    /// cdk would start an empty purse, and the next step would book the whole `balance` as spent.
    pub fn check_present(folder: &Path, balance: u64) -> Reply<()> {
        if balance == 0 || folder.join(FILE).metadata().is_ok_and(|file| file.len() > 0) {
            return Ok(());
        }
        Err(faulty(Fault::Damaged(format!("{FILE} is missing or empty"))))
    }

    /// cdk counts the secrets that it has derived, and a restore adds to that count.
    pub fn erase(folder: &Path) -> Reply<()> {
        let files = ["-wal", "-shm", ""].map(|ending| folder.join(format!("{FILE}{ending}")));
        files.iter().filter(|file| file.exists()).try_for_each(std::fs::remove_file).map_err(unusable)
    }

    pub async fn balance(&self) -> Reply<u64> {
        Ok(self.cdk.total_balance().await.map_err(problem)?.into())
    }

    /// Before a step, so that a mint that is down leaves nothing half done.
    pub async fn greet(&self) -> Result<Vec<cdk::nuts::KeySetInfo>, Error> {
        let keysets = self.cdk.mint_connector().get_mint_keysets().await?.keysets;
        let known = self.cdk.keysets(KeysetLoadPolicy::CacheOnly).await.unwrap_or_default();
        let mut in_sats = keysets.iter().filter(|keyset| keyset.unit == CurrencyUnit::Sat);
        if !in_sats.all(|new| known.iter().any(|old| old.id == new.id && old.active == Some(new.active))) {
            self.cdk.keysets(KeysetLoadPolicy::Refresh).await?;
        }
        Ok(keysets)
    }

    pub async fn fee_for(&self, proofs: &Proofs) -> Result<u64, Error> {
        Ok(self.cdk.get_proofs_fee(proofs).await?.total.into())
    }

    /// Proofs that are worth `sats` after their own fee.
    pub async fn select(&self, sats: u64) -> Result<Proofs, Error> {
        let (active, fees) =
            (self.cdk.active_keyset().await?.id, self.cdk.get_keyset_fees_and_amounts().await?);
        let all = self.cdk.get_unspent_proofs().await?;
        let choose =
            |sats: u64| cdk::Wallet::select_proofs(sats.into(), all.clone(), &vec![active], &fees, true).ok();
        // cdk leaves the fee out when it chooses from a retired keyset.
        let roomy = choose(sats + self.fee_for(&all).await?);
        for proofs in [choose(sats), roomy, Some(all.clone())].into_iter().flatten() {
            if u64::from(proofs.total_amount()?) >= sats + self.fee_for(&proofs).await? {
                return Ok(proofs);
            }
        }
        Err(Error::InsufficientFunds)
    }

    pub async fn plan(&self, sats: u64) -> Result<Cut, Error> {
        let active = self.cdk.active_keyset().await?.id;
        let parts = Amount::from(sats).split(&self.cdk.get_keyset_fees_and_amounts_by_id(active).await?)?;
        let inputs =
            if self.pick(&parts).await?.is_some() { Proofs::new() } else { self.select(sats).await? };
        Ok(Cut {
            swap_fee: self.fee_for(&inputs).await?,
            redeem_fee: self.cdk.get_keyset_count_fee(&active, parts.len() as u64).await?.into(),
            inputs,
            parts,
        })
    }

    /// The proofs stay in the purse until [`Self::remove`].
    pub async fn cut(&self, Cut { inputs, parts, .. }: Cut) -> Result<Proofs, Error> {
        let swaps = !inputs.is_empty();
        if swaps {
            // With an amount to send, cdk would sort the outputs out of the order in which it replays them.
            self.cdk.swap(None, SplitTarget::Values(parts.clone()), inputs, None, false, false).await?;
        }
        let proofs = self.pick(&parts).await?.ok_or(Error::InsufficientFunds)?;
        // A token of spent proofs would look like one that the provider had taken.
        if !swaps && self.has_any(&proofs, State::Spent).await? {
            Err(Error::TokenAlreadySpent)
        } else {
            Ok(proofs)
        }
    }

    pub fn token(&self, proofs: Proofs) -> String {
        Token::new(self.cdk.mint_url.clone(), proofs, None, CurrencyUnit::Sat).to_string()
    }

    pub fn takes(&self, token: &Token) -> bool {
        token.mint_url().is_ok_and(|mint| mint == self.cdk.mint_url)
            && token.unit().unwrap_or_default() == CurrencyUnit::Sat
    }

    pub async fn remove(&self, ys: Vec<PublicKey>) -> Result<(), Error> {
        Ok(self.cdk.localstore.update_proofs(Vec::new(), ys).await?)
    }

    pub async fn has_any(&self, proofs: &Proofs, state: State) -> Result<bool, Error> {
        let answer =
            self.cdk.mint_connector().post_check_state(CheckStateRequest { ys: proofs.ys()? }).await?;
        Ok(answer.states.iter().any(|proof| proof.state == state))
    }

    /// Ends whatever cdk was doing. After `Ok`, the balance is the truth.
    pub async fn recover(&self) -> Result<(), Error> {
        if !self.sagas().await?.is_empty() {
            let busy = self.cdk.get_proofs_by_states(vec![State::Reserved, State::Pending]).await?;
            // cdk would take inputs that the mint is still working on for unspent.
            if !busy.is_empty() && self.has_any(&busy, State::Pending).await? {
                return Err(Error::TokenPending);
            }
            self.cdk.recover_incomplete_sagas().await?;
            for saga in self.sagas().await? {
                self.drop_if_outrun(saga).await?;
            }
        }
        // cdk marks proofs just before it records why. Reserved ones are ours, pending ones a stranger's.
        let (reserved, pending) =
            (self.cdk.get_reserved_proofs().await?, self.cdk.get_pending_proofs().await?);
        if !reserved.is_empty() {
            self.cdk.unreserve_proofs(reserved.ys()?).await?;
        }
        if !pending.is_empty() {
            self.remove(pending.ys()?).await?;
        }
        Ok(())
    }

    /// cdk never gives up on a swap whose inputs someone else spent first.
    async fn drop_if_outrun(&self, saga: WalletSaga) -> Result<(), Error> {
        let outputs = match saga.data {
            OperationData::Swap(swap) => swap.blinded_messages,
            OperationData::Receive(receipt) => receipt.blinded_messages,
            _ => None,
        };
        let outputs = outputs.ok_or(Error::TokenPending)?;
        let inputs = self.cdk.localstore.get_reserved_proofs(&saga.id).await?;
        let inputs: Proofs = inputs.into_iter().map(|input| input.proof).collect();
        // In this order: once an input is spent, no signature can come of this swap any more.
        if !self.has_any(&inputs, State::Spent).await?
            || !self
                .cdk
                .mint_connector()
                .post_restore(RestoreRequest { outputs })
                .await?
                .signatures
                .is_empty()
        {
            return Err(Error::TokenPending);
        }
        Ok(self.cdk.localstore.delete_saga(&saga.id).await?)
    }

    pub async fn sagas(&self) -> Result<Vec<WalletSaga>, Error> {
        Ok(self.cdk.localstore.get_incomplete_sagas().await?)
    }

    async fn pick(&self, parts: &[Amount]) -> Result<Option<Proofs>, Error> {
        let (active, mut proofs) = (self.cdk.active_keyset().await?.id, self.cdk.get_unspent_proofs().await?);
        let take = |part: &Amount| {
            let at = proofs.iter().position(|proof| proof.keyset_id == active && proof.amount == *part)?;
            Some(proofs.swap_remove(at))
        };
        Ok(parts.iter().map(take).collect())
    }
}

/// Whether the same request could go well later.
pub fn is_passing(error: &Error) -> bool {
    matches!(error, Error::HttpError(..) | Error::Timeout | Error::TokenPending | Error::Database(_))
}

pub fn problem(error: Error) -> Problem {
    let short = |text: String| text.chars().take(LONGEST_COMPLAINT).collect::<String>();
    let (code, message) = match error {
        Error::Database(error) => return unusable(error),
        Error::HttpError(None, why) => (
            ErrorCode::Offline,
            format!("The mint did not answer: {}. Nothing is lost. Try again later.", short(why)),
        ),
        Error::TokenPending => (
            ErrorCode::Busy,
            "The mint has not finished the wallet's last step. Skerry keeps asking it; try again later."
                .to_owned(),
        ),
        Error::TokenAlreadySpent => (
            ErrorCode::Invalid,
            "That ecash has been spent already. Ask its sender for another token.".to_owned(),
        ),
        error => (
            ErrorCode::Invalid,
            format!("The mint refused: {:?}. Put that right, or ask who runs it.", short(error.to_string())),
        ),
    };
    Problem::new(code, message)
}
