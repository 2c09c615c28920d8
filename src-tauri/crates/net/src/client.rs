//! An HTTP client tied to one server: a request names only a path.

use std::{
    net::{Ipv4Addr, Ipv6Addr},
    sync::{Arc, OnceLock},
    time::Duration,
};

use reqwest::{
    Method,
    header::{HeaderMap, HeaderValue},
};
use tokio::time::{Instant, timeout};
use url::Url;

use crate::{
    NetError, Response,
    tls::{self, Accept},
};

/// For finding the name, connecting and the TLS handshake together.
pub const CONNECT_DEADLINE: Duration = Duration::from_secs(5);

/// Under nginx's own, so that a request is never written to a connection that is being closed.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(30);

/// Cheap to make and to clone; clones share their connections.
#[derive(Debug, Clone)]
pub struct Client {
    base: Url,
    pin: Option<String>,
    http: Arc<OnceLock<Result<reqwest::Client, NetError>>>,
}

#[derive(Debug, Clone, Copy)]
pub struct Deadlines {
    /// Until the reply's headers have come.
    pub first_byte: Duration,
    /// Between two pieces of the body.
    pub idle: Duration,
    pub total: Duration,
}

#[must_use]
pub struct Request<'a> {
    client: &'a Client,
    method: Method,
    url: Url,
    headers: Result<HeaderMap, NetError>,
    body: Option<String>,
}

impl Deadlines {
    /// One deadline for the whole exchange.
    pub const fn within(total: Duration) -> Self {
        Self { first_byte: total, idle: total, total }
    }
}

impl Client {
    /// Does no I/O. With a `pin` (see [`presented_fingerprint`](crate::presented_fingerprint)), only
    /// that certificate is accepted and plain HTTP is refused. Without, HTTPS uses the system's roots.
    pub fn new(base: Url, pin: Option<String>) -> Self {
        Self { base, pin, http: Arc::default() }
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    /// `path` starts with `/` and goes after the base's own path.
    pub fn get(&self, path: &str) -> Request<'_> {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str, json: &serde_json::Value) -> Request<'_> {
        let request = self.request(Method::POST, path).header("content-type", "application/json");
        Request { body: Some(json.to_string()), ..request }
    }

    fn request(&self, method: Method, path: &str) -> Request<'_> {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        Request { client: self, method, url, headers: Ok(HeaderMap::new()), body: None }
    }

    fn build(&self) -> Result<reqwest::Client, NetError> {
        let builder = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .no_proxy()
            .http1_only()
            .connect_timeout(CONNECT_DEADLINE)
            .pool_idle_timeout(IDLE_CONNECTION_LIFE)
            .resolve_to_addrs(
                "localhost",
                &[(Ipv4Addr::LOCALHOST, 0).into(), (Ipv6Addr::LOCALHOST, 0).into()],
            );
        let builder = match (&self.pin, self.base.scheme()) {
            (Some(pin), _) => {
                builder.https_only(true).tls_backend_preconfigured(tls::config(Accept::Only(pin.clone())))
            }
            (None, "http") => builder.tls_backend_preconfigured(tls::config(Accept::Nothing)),
            (None, _) => {
                // Fails only if a provider is installed already.
                let _ = tls::provider().install_default();
                builder
            }
        };
        builder.build().map_err(|_| NetError::Tls("this system's root certificates could not be loaded"))
    }
}

impl Request<'_> {
    /// `name` is in lower case. The value never shows in debug output.
    pub fn header(mut self, name: &'static str, value: &str) -> Self {
        self.headers = self.headers.and_then(|mut headers| {
            let mut value = HeaderValue::from_str(value).map_err(|_| NetError::Unsendable)?;
            value.set_sensitive(true);
            headers.insert(name, value);
            Ok(headers)
        });
        self
    }

    /// Any status is a success here, a redirect too. Drop the future or the response to cancel.
    pub async fn send(self, deadlines: Deadlines) -> Result<Response, NetError> {
        let started = Instant::now();
        let http = self.client.http.get_or_init(|| self.client.build()).as_ref().map_err(Clone::clone)?;
        let mut request = reqwest::Request::new(self.method, self.url);
        *request.headers_mut() = self.headers?;
        *request.body_mut() = self.body.map(Into::into);
        let wait = deadlines.first_byte.min(deadlines.total);
        let reply = timeout(wait, http.execute(request)).await.map_err(|_| NetError::TimedOut(wait))?;
        Ok(Response { reply: reply.map_err(NetError::from_request)?, deadlines, started })
    }
}
