//! Lightning may take days over a payment. Meanwhile its proofs and cdk's record of it wait in the
//! journal, out of the purse, so that other steps can go on and none is booked with its outcome.

use cdk::{
    Error,
    nuts::{PaymentMethod, Proofs, State},
    wallet::types::{ProofInfo, WalletSaga},
};
use serde::{Deserialize, Serialize};
use skerry_protocol::Reply;

use super::{
    entry::Entry,
    purse::{Purse, problem},
    session::Session,
};

#[derive(Clone, Serialize, Deserialize)]
pub struct Parked {
    sagas: Vec<WalletSaga>,
    inputs: Vec<ProofInfo>,
}

impl Session<'_> {
    /// The entry is moving. A crash leaves the payment in the purse, the journal or both, never in neither.
    pub async fn recover_or_park(&self, entry: &mut Entry) -> Reply<()> {
        if let Some(parked) = entry.parked.take() {
            parked.put_back(&self.purse).await.map_err(problem)?;
            self.journal.save(entry)?;
        }
        match self.purse.recover().await {
            Err(Error::TokenPending) => {
                let parked = Parked::copy_from(&self.purse).await.map_err(problem)?;
                entry.parked = Some(parked.clone());
                self.journal.save(entry)?;
                parked.take_out(&self.purse).await.map_err(problem)
            }
            recovered => recovered.map_err(problem),
        }
    }

    /// Begins a step only once the mint has decided, so that a mint that is down holds nothing up.
    pub async fn follow_payment(&self, entry: &mut Entry) -> Reply<()> {
        entry.retry_by_age(self.wallet.0.patience.retry);
        self.journal.save(entry)?;
        let (Some(parked), Some(quote)) = (&entry.parked, &entry.quote) else { return Ok(()) };
        let inputs: Proofs = parked.inputs.iter().map(|input| input.proof.clone()).collect();
        // A mint may not look at Lightning again until it is asked.
        let _ = self.purse.cdk.mint_connector().get_melt_quote_status(PaymentMethod::BOLT11, quote).await;
        if self.purse.has_any(&inputs, State::Pending).await.unwrap_or(true) {
            return Ok(());
        }
        self.begin(entry)?;
        self.end(entry).await
    }
}

impl Parked {
    async fn copy_from(purse: &Purse) -> Result<Self, Error> {
        let (mint, busy) = (purse.cdk.mint_url.clone(), vec![State::Reserved, State::Pending]);
        let inputs = purse.cdk.localstore.get_proofs(Some(mint), None, Some(busy), None).await?;
        Ok(Self { sagas: purse.sagas().await?, inputs })
    }

    async fn take_out(&self, purse: &Purse) -> Result<(), Error> {
        for saga in &self.sagas {
            purse.cdk.localstore.delete_saga(&saga.id).await?;
        }
        purse.remove(self.inputs.iter().map(|input| input.y).collect()).await
    }

    async fn put_back(self, purse: &Purse) -> Result<(), Error> {
        // A crash may have left some of it there.
        self.take_out(purse).await?;
        purse.cdk.localstore.update_proofs(self.inputs, Vec::new()).await?;
        for saga in self.sagas {
            purse.cdk.localstore.add_saga(saga).await?;
        }
        Ok(())
    }
}
