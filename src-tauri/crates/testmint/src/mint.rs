//! A real cdk mint with input fees, whose Lightning is fake and pays every invoice at once.

use std::{
    collections::HashMap,
    sync::{Arc, mpsc},
    time::Duration,
};

use axum::{Router, body::Body, extract::Request, middleware::Next, response::Response};
use cdk::{
    Amount, Bolt11Invoice, Mint, SECP256K1, Wallet,
    amount::SplitTarget,
    cdk_payment::{Bolt11OutgoingPaymentOptions, MintPayment, OutgoingPaymentOptions},
    lightning_invoice::{Currency, InvoiceBuilder},
    mint::{MintBuilder, MintMeltLimits, QuoteId},
    nuts::{CurrencyUnit, MeltQuoteState, MintQuoteState, PaymentMethod, SecretKey, SwapRequest, Token},
    secret::Secret,
    types::FeeReserve,
    wallet::{HttpClient, ReceiveOptions, WalletBuilder},
};
use cdk_fake_wallet::{FakeInvoiceDescription, FakeWallet, create_fake_invoice};
use parking_lot::Mutex;
use skerry_testkit::{Server, Worker};

use crate::Traps;

const INPUT_FEE_PPK: u64 = 100;

/// By an input of each swap, because the mint answers a repeated one from its cache.
type Fees = Arc<Mutex<HashMap<Option<String>, u64>>>;

pub struct TestMint {
    pub traps: Traps,
    front: Server,
    /// For the test's own wallets. It has no traps and never goes down.
    back: Server,
    mint: Arc<Mint>,
    lightning: FakeWallet,
    fees: Fees,
    worker: Worker,
}

impl TestMint {
    pub fn start() -> Self {
        let (worker, traps, fees) = (Worker::start(), Traps::new(), Fees::default());
        let (mint, lightning, router) = run_on(&worker, build());
        let tally = fees.clone();
        let router = router
            .layer(axum::middleware::from_fn(move |request, next| count_fees(tally.clone(), request, next)));
        let front = Server::start(0, None, traps.around(router.clone()));
        Self { traps, front, back: Server::start(0, None, router), mint, lightning, fees, worker }
    }

    pub fn url(&self) -> String {
        self.front.url()
    }

    pub fn go_down(&self) {
        self.front.stop();
    }

    pub fn come_up(&self) {
        self.front.restart();
    }

    /// Newly minted.
    pub fn token(&self, sats: u64) -> String {
        let wallet = self.wallet();
        self.run(async move {
            let quote =
                wallet.mint_quote(PaymentMethod::BOLT11, Some(sats.into()), None, None).await.unwrap();
            while wallet.check_mint_quote_status(&quote.id).await.unwrap().state != MintQuoteState::Paid {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
            let proofs = wallet.mint(&quote.id, SplitTarget::Values(Vec::new()), None).await.unwrap();
            Token::new(wallet.mint_url.clone(), proofs, None, CurrencyUnit::Sat).to_string()
        })
    }

    /// Spends the token as a stranger would, and returns its face value if the mint honoured it.
    pub fn redeem(&self, token: &str) -> Option<u64> {
        let (wallet, token) = (self.wallet(), token.to_owned());
        self.run(async move {
            let options =
                ReceiveOptions { amount_split_target: SplitTarget::Values(Vec::new()), ..Default::default() };
            wallet.receive(&token, options).await.ok()?;
            Some(token.parse::<Token>().unwrap().value().unwrap().into())
        })
    }

    /// Ties the token up in a payment that never ends.
    pub fn tie_up(&self, token: &str) {
        let (wallet, token) = (self.wallet(), token.to_owned());
        self.run(async move {
            let quote =
                wallet.melt_quote(PaymentMethod::BOLT11, hanging_invoice(1), None, None).await.unwrap();
            let payment = wallet.prepare_melt_token(&quote.id, &token, HashMap::new()).await.unwrap();
            drop(payment.confirm_prefer_async().await.unwrap());
        });
    }

    /// Decides the payment of a [`hanging_invoice`].
    pub fn end_payment(&self, invoice: &str, is_paid: bool) {
        let (hanging, lightning) = (invoice.parse::<Bolt11Invoice>().unwrap(), self.lightning.clone());
        // Fake Lightning takes a payment's fate from the last invoice that had its hash.
        let decided = InvoiceBuilder::new(Currency::Bitcoin)
            .description(fate(if is_paid { MeltQuoteState::Paid } else { MeltQuoteState::Failed }))
            .payment_hash(*hanging.payment_hash())
            .payment_secret(*hanging.payment_secret())
            .amount_milli_satoshis(hanging.amount_milli_satoshis().unwrap())
            .current_timestamp()
            .min_final_cltv_expiry_delta(hanging.min_final_cltv_expiry_delta())
            .build_signed(|hash| SECP256K1.sign_ecdsa_recoverable(hash, &SecretKey::generate()));
        let payment = OutgoingPaymentOptions::Bolt11(Box::new(Bolt11OutgoingPaymentOptions {
            bolt11: decided.unwrap(),
            max_fee_amount: None,
            timeout_secs: None,
            melt_options: None,
            quote_id: QuoteId::new(),
        }));
        self.run(async move { drop(lightning.make_payment(&CurrencyUnit::Sat, payment).await.unwrap()) });
    }

    /// What all swaps so far have cost, counted from their inputs and outputs.
    pub fn fees(&self) -> u64 {
        self.fees.lock().values().sum()
    }

    /// The ecash that exists, by the mint's own books.
    pub fn outstanding(&self) -> u64 {
        let mint = self.mint.clone();
        self.run(async move {
            let [issued, redeemed] = [mint.total_issued().await, mint.total_redeemed().await]
                .map(|totals| totals.unwrap().into_values().map(u64::from).sum::<u64>());
            issued - redeemed
        })
    }

    /// Retires the keyset, as mints do from time to time.
    pub fn rotate_keys(&self) {
        let mint = self.mint.clone();
        self.run(async move {
            let amounts = (0..20).map(|power| 1 << power).collect();
            mint.rotate_keyset(CurrencyUnit::Sat, amounts, INPUT_FEE_PPK, true, None).await.unwrap();
        });
    }

    pub(crate) fn wallet(&self) -> Wallet {
        let (front, back) = (self.url().parse().unwrap(), self.back.url().parse().unwrap());
        self.run(async move {
            WalletBuilder::new()
                .mint_url(front)
                .client(HttpClient::new(back, None))
                .unit(CurrencyUnit::Sat)
                .localstore(Arc::new(cdk_sqlite::wallet::memory::empty().await.unwrap()))
                .seed(random_seed())
                .target_proof_count(0)
                .without_rate_limiting()
                .build()
                .unwrap()
        })
    }

    pub(crate) fn run<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        run_on(&self.worker, work)
    }
}

/// The mint takes one sat as its Lightning fee.
pub fn invoice_for(sats: u64) -> String {
    create_fake_invoice(sats * 1000, String::new()).to_string()
}

pub fn unpayable_invoice(sats: u64) -> String {
    invoice_that_stays(MeltQuoteState::Failed, sats)
}

/// Its payment neither succeeds nor fails.
pub fn hanging_invoice(sats: u64) -> String {
    invoice_that_stays(MeltQuoteState::Pending, sats)
}

fn invoice_that_stays(state: MeltQuoteState, sats: u64) -> String {
    create_fake_invoice(sats * 1000, fate(state)).to_string()
}

fn fate(state: MeltQuoteState) -> String {
    let fate = FakeInvoiceDescription {
        pay_invoice_state: state,
        check_payment_state: state,
        pay_err: false,
        check_err: false,
    };
    serde_json::to_string(&fate).unwrap()
}

fn run_on<T: Send + 'static>(worker: &Worker, work: impl Future<Output = T> + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    worker.handle().spawn(async move { sender.send(work.await).ok() });
    receiver.recv().expect("the test mint's work does not panic")
}

fn random_seed() -> [u8; 64] {
    Secret::generate().as_bytes().try_into().expect("a secret is 64 hex digits")
}

async fn build() -> (Arc<Mint>, FakeWallet, Router) {
    let store = Arc::new(cdk_sqlite::mint::memory::empty().await.unwrap());
    let reserve = FeeReserve { min_fee_reserve: Amount::from(4), percent_fee_reserve: 0.0 };
    let lightning = FakeWallet::new(reserve, Default::default(), Default::default(), 0, CurrencyUnit::Sat);
    let (mut builder, limits) = (MintBuilder::new(store.clone()), MintMeltLimits::new(1, 500_000));
    builder
        .add_payment_processor(CurrencyUnit::Sat, PaymentMethod::BOLT11, limits, Arc::new(lightning.clone()))
        .await
        .unwrap();
    builder.set_unit_fee(&CurrencyUnit::Sat, INPUT_FEE_PPK).unwrap();
    let mint = Arc::new(builder.build_with_seed(store, &random_seed()).await.unwrap());
    mint.start().await.unwrap();
    (mint.clone(), lightning, cdk_axum::create_mint_router(mint, vec!["bolt11".to_owned()]).await.unwrap())
}

async fn count_fees(fees: Fees, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
    let swap = serde_json::from_slice::<SwapRequest>(&body).ok().filter(|_| head.uri.path() == "/v1/swap");
    let response = next.run(Request::from_parts(head, Body::from(body))).await;
    if let Some(swap) = swap.filter(|_| response.status().is_success()) {
        let fee = swap.input_amount().unwrap() - swap.output_amount().unwrap();
        fees.lock().insert(swap.inputs().iter().map(|input| input.secret.to_string()).min(), fee.into());
    }
    response
}
