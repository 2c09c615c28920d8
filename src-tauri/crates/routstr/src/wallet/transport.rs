//! Carries cdk's requests on Skerry's own client, with its proxy, deadlines and privacy record.

use async_trait::async_trait;
use cdk::{
    http_client::{HttpError, RawResponse},
    mint_url::MintUrl,
    nuts::AuthToken,
    wallet::HttpTransport,
};
use serde::{Serialize, de::DeserializeOwned};
use skerry_net::{Client, Deadlines, NetError, Request};
use url::{Position, Url};

const LARGEST_REPLY: usize = 8 << 20;

#[derive(Debug, Clone)]
pub struct ToMint {
    pub client: Client,
    pub deadlines: Deadlines,
}

impl ToMint {
    pub fn mint_url(&self) -> MintUrl {
        self.client.base().as_str().parse().expect("an HTTP address is a mint's address")
    }

    fn path<'a>(&self, url: &'a Url) -> Result<&'a str, HttpError> {
        let mint = self.client.base();
        let path = url[Position::BeforePath..].strip_prefix(mint.path().trim_end_matches('/'));
        path.filter(|_| url.origin() == mint.origin()).ok_or_else(unsupported)
    }

    /// A failure is always `Other`, which cdk neither repeats by itself nor takes for a sure refusal.
    async fn send(&self, request: Request<'_>) -> Result<RawResponse, HttpError> {
        let failed = |error: NetError| HttpError::Other(error.to_string());
        let response = request.send(self.deadlines).await.map_err(failed)?;
        match response.status() {
            // Any other status may be a gateway's, and says nothing of what the mint did.
            status @ (200 | 400) => {
                Ok(RawResponse::new(status, response.bytes(LARGEST_REPLY).await.map_err(failed)?))
            }
            status => Err(HttpError::Other(format!("it answered HTTP {status}"))),
        }
    }
}

#[async_trait]
impl HttpTransport for ToMint {
    fn with_proxy(&mut self, _: Url, _: Option<&str>, _: bool) -> Result<(), HttpError> {
        Err(unsupported())
    }

    async fn http_get<R: DeserializeOwned>(&self, url: Url, auth: Option<AuthToken>) -> Result<R, HttpError> {
        self.http_get_raw(url, auth).await?.json_or_status_error()
    }

    async fn http_get_raw(&self, url: Url, _: Option<AuthToken>) -> Result<RawResponse, HttpError> {
        self.send(self.client.get(self.path(&url)?)).await
    }

    async fn http_post<P: Serialize + Send + Sync, R: DeserializeOwned>(
        &self,
        url: Url,
        _: Option<AuthToken>,
        payload: &P,
    ) -> Result<R, HttpError> {
        let request = self.client.post(self.path(&url)?, &serde_json::to_value(payload)?);
        self.send(request).await?.json_or_status_error()
    }

    async fn http_post_form_raw<P: Serialize + Send + Sync>(
        &self,
        _: Url,
        _: Option<AuthToken>,
        _: &P,
    ) -> Result<RawResponse, HttpError> {
        Err(unsupported())
    }
}

fn unsupported() -> HttpError {
    HttpError::Other("it wants a sign-in elsewhere, which Skerry does not do".to_owned())
}
