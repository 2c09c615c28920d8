//! Sees a purchase through: waits for its payment, then fetches the file. Each step is recorded
//! before the next, and a failure only repeats a step, so nothing is ever paid for twice.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use skerry_nodes::{Archipelago, Bill, Node, RemoteFile, Settlement};
use skerry_protocol::{ErrorCode, Millis, Problem, PurchaseStage, Received, Reply, Update};
use skerry_store::{PurchaseRecord, now};
use tokio::{
    fs::{self, File},
    io::AsyncWriteExt,
};
use tokio_util::task::AbortOnDropHandle;

use super::{Followed, first_stage};
use crate::{
    Core,
    media::{BETWEEN_REPORTS, Source, append, archipelago, ensure_room, unwritable},
    qr::invoice_code,
};

const BETWEEN_POLLS: Duration = Duration::from_secs(1);
/// An older seller forgets an invoice after this, even a paid one, so no wait may use up much of it.
const URGENT_FOR: Millis = 3600 * 1000;
const LONGEST_URGENT_PAUSE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);

impl Core {
    /// For the desktop to call once.
    pub fn resume_purchases(&self) {
        let resume = || -> Reply<()> {
            let pending = self.assistant.store.pending_purchases()?;
            pending.iter().try_for_each(|record| self.follow_purchase(record.id))
        };
        if let Err(problem) = resume() {
            tracing::error!(%problem, "could not resume the purchases");
        }
    }

    /// Starts at once, in place of a task that waits to try again.
    pub(crate) fn follow_purchase(&self, id: i64) -> Reply<()> {
        self.need_windows()?;
        let PurchaseRecord { at, paid, .. } = self.pending_purchase(id)?;
        let (core, stage) = (self.clone(), first_stage(paid));
        let mut followed = self.buying.followed.lock();
        // Two tasks must never write to one file, and one without a problem may be writing.
        if followed.get(&id).is_some_and(|one| one.problem.is_none() && one.stage != PurchaseStage::Lapsed) {
            return Ok(());
        }
        let task = tokio::spawn(async move {
            let mut pause = BETWEEN_POLLS;
            while let Err(problem) = core.advance(id).await {
                core.report(id, |followed| followed.problem = Some(problem));
                tokio::time::sleep(pause).await;
                pause = next_pause(pause, now() - at);
            }
        });
        followed.insert(id, Followed { stage, problem: None, _task: AbortOnDropHandle::new(task) });
        self.update(Update::Purchases);
        Ok(())
    }

    /// Until it is owned, or has lapsed.
    async fn advance(&self, id: i64) -> Reply<()> {
        let record = self.pending_purchase(id)?;
        let bill = self.bill_of(id).await?;
        if !record.paid {
            if !self.await_payment(&record, &bill).await? {
                self.enter(id, PurchaseStage::Lapsed);
                return Ok(());
            }
            self.assistant.store.mark_paid(id)?;
        }
        self.enter(id, first_stage(true));
        self.fetch_bought(&record, &bill).await?;
        self.assistant.store.mark_owned(id)?;
        if let Err(error) = Bill::forget(id, &self.config.secrets).await {
            tracing::warn!(%error, "a settled invoice stays in the keyring");
        }
        self.update(Update::Refresh);
        self.buying.followed.lock().remove(&id);
        Ok(())
    }

    /// The invoice shows only while the seller answers, as an older one would miss a payment otherwise.
    async fn await_payment(&self, record: &PurchaseRecord, bill: &Bill) -> Reply<bool> {
        let id = record.id;
        let Bill { invoice, expires_at, .. } = bill.clone();
        let unpaid = PurchaseStage::Unpaid { code: invoice_code(&invoice)?, invoice, expires_at };
        loop {
            let had_expired = now() >= expires_at;
            let payment = async { Reply::Ok(archipelago(&*self.buyer(record)?)?.payment(bill).await?) }.await;
            match payment.inspect_err(|_| self.enter(id, PurchaseStage::Checking))? {
                Settlement::Made => return Ok(true),
                Settlement::Unseen if !had_expired => self.enter(id, unpaid.clone()),
                Settlement::Unseen | Settlement::Cancelled => return Ok(false),
            }
            tokio::time::sleep(BETWEEN_POLLS).await;
        }
    }

    async fn fetch_bought(&self, record: &PurchaseRecord, bill: &Bill) -> Reply<()> {
        let (whole, part) = (self.home().owned_file(record.id), self.part_of(record.id));
        // As a stop between the rename and the record leaves it. The seller may be gone by now.
        if whole.exists() {
            return Ok(());
        }
        let folder = whole.parent().expect("it is in the data folder");
        fs::create_dir_all(folder).await.map_err(unwritable)?;
        let client = self.buyer(record)?;
        let node = archipelago(&client)?;
        let copy = match node.copy_of(bill).await? {
            Some(copy) => Some(copy),
            None => self.collect(record, node, bill, &part).await?,
        };
        if let Some(copy) = copy {
            let report = |progress: Received| {
                self.enter(record.id, PurchaseStage::Fetching { progress });
                Ok(())
            };
            append(Source::on_node(client, copy).await?, &part, &report).await?;
        }
        fs::rename(&part, &whole).await.map_err(unwritable)?;
        #[cfg(unix)]
        File::open(folder).await.map_err(unwritable)?.sync_all().await.map_err(unwritable)?;
        Ok(())
    }

    /// Gives the node's copy, or `None` if the file came in the reply and is now whole in `part`.
    async fn collect(
        &self,
        PurchaseRecord { id, offer, .. }: &PurchaseRecord,
        node: &Archipelago,
        bill: &Bill,
        part: &Path,
    ) -> Reply<Option<RemoteFile>> {
        let mut data = node.collect(bill, &offer.file_name, offer.price_sats).await?;
        let mut file = File::create(part).await.map_err(unwritable)?;
        let (mut progress, mut reported) =
            (Received { bytes: 0, total_bytes: offer.size_bytes }, Instant::now());
        while let Some(bytes) = data.next().await? {
            file.write_all(&bytes).await.map_err(unwritable)?;
            file.flush().await.map_err(unwritable)?;
            progress.bytes += bytes.len() as u64;
            if reported.elapsed() > BETWEEN_REPORTS {
                // The seller may send more than it listed.
                ensure_room(part, 1)?;
                self.enter(*id, PurchaseStage::Fetching { progress });
                reported = Instant::now();
            }
        }
        file.sync_all().await.map_err(unwritable)?;
        Ok(data.delivered(bill, progress.bytes)?)
    }

    /// A node that was removed and added again under its name can still finish the purchase.
    pub(super) fn buyer(&self, record: &PurchaseRecord) -> Reply<Arc<Node>> {
        let nodes = self.assistant.fleet.nodes()?;
        let node = nodes.get(&record.node).or_else(|| nodes.named(&record.offer.node)).ok_or_else(|| {
            Problem::new(ErrorCode::NotFound, "Its node has been removed. Add it again under the same name.")
        })?;
        self.assistant.fleet.client(node)
    }

    pub(super) async fn bill_of(&self, id: i64) -> Reply<Bill> {
        let lost = || {
            Problem::new(
                ErrorCode::Keyring,
                "The keyring no longer has this invoice. Restore it, or give up.",
            )
        };
        Bill::kept(id, &self.config.secrets, &self.assistant.scrubber).await?.ok_or_else(lost)
    }

    pub(super) fn part_of(&self, id: i64) -> PathBuf {
        self.home().owned_file(id).with_extension("part")
    }

    fn enter(&self, id: i64, stage: PurchaseStage) {
        self.report(id, |followed| (followed.stage, followed.problem) = (stage, None));
    }

    fn report(&self, id: i64, change: impl FnOnce(&mut Followed)) {
        if let Some(followed) = self.buying.followed.lock().get_mut(&id) {
            let before = (followed.stage.clone(), followed.problem.clone());
            change(followed);
            if before != (followed.stage.clone(), followed.problem.clone()) {
                self.update(Update::Purchases);
            }
        }
    }
}

fn next_pause(last: Duration, purchase_age: Millis) -> Duration {
    (last * 2).min(if purchase_age < URGENT_FOR { LONGEST_URGENT_PAUSE } else { LONGEST_PAUSE })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn failures_slow_the_asking_down_only_once_an_older_seller_would_have_forgotten() {
        let after_many_failures = |minutes: Millis| {
            (0..20).fold(BETWEEN_POLLS, |last, _| next_pause(last, minutes * 60_000)).as_secs()
        };

        assert_eq!([0, 59, 61].map(after_many_failures), [10, 10, 300]);
    }
}
