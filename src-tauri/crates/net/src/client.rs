//! An HTTP client tied to one server: a request names only a path.

use std::{
    net::IpAddr,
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
    Leaving, NetError, Outside, Resolver, Response, is_loopback, is_public,
    resolver::{Fence, Fenced},
    tls::{self, Accept},
};

/// For finding the name, connecting and the TLS handshake together.
pub const CONNECT_DEADLINE: Duration = Duration::from_secs(5);

/// Added to every deadline behind a proxy: Tor may need this long to build a circuit.
const PROXY_ALLOWANCE: Duration = Duration::from_secs(30);

/// Under nginx's own, so that a request is never written to a connection that is being closed.
const IDLE_CONNECTION_LIFE: Duration = Duration::from_secs(30);

/// Cheap to make and to clone; clones share their connections.
#[derive(Debug, Clone)]
pub struct Client {
    base: Url,
    pin: Option<String>,
    resolver: Resolver,
    fence: Fence,
    outside: Outside,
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
    /// Does no I/O. With a `pin` (see [`Self::presented_fingerprint`]), only
    /// that certificate is accepted and plain HTTP is refused. Without, HTTPS uses the system's roots.
    pub fn new(base: Url, pin: Option<String>) -> Self {
        let (resolver, fence, outside, http) = Default::default();
        Self { base, pin, resolver, fence, outside, http }
    }

    pub fn resolving_with(self, resolver: Resolver) -> Self {
        Self { resolver, http: Arc::default(), ..self }
    }

    /// If the server's name leads to none of these, a request fails with [`NetError::Moved`].
    pub fn only_to(self, addresses: Vec<IpAddr>) -> Self {
        Self { fence: Fence::Only(addresses), http: Arc::default(), ..self }
    }

    /// For an address that a stranger gave: no connection is made to this computer or a private network.
    /// Behind a proxy, which looks names up itself, only the address's spelling can be checked.
    pub fn only_public(self) -> Self {
        Self { fence: Fence::Public, http: Arc::default(), ..self }
    }

    /// Every request fails for this reason, and no connection is made.
    pub fn barred(self, why: &'static str) -> Self {
        Self { http: Arc::new(OnceLock::from(Err(NetError::Unreachable(why)))), ..self }
    }

    /// `proxy` is from [`parse_proxy`](crate::parse_proxy), so it and not this computer resolves the name.
    pub fn through(self, proxy: Url) -> Self {
        Self { outside: Outside { proxy: Some(proxy), ..self.outside }, http: Arc::default(), ..self }
    }

    /// A server on loopback may be a gateway, so its requests are witnessed too.
    pub fn leaving_by(self, outside: &Outside) -> Self {
        let proxy = outside.proxy.clone().filter(|_| !is_loopback(&self.base));
        Self { outside: Outside { proxy, ..outside.clone() }, http: Arc::default(), ..self }
    }

    /// The SHA-256, in lower-case hex, of the server's certificate. Nothing is sent but the handshake.
    pub async fn presented_fingerprint(&self) -> Result<String, NetError> {
        let noted = Arc::new(OnceLock::new());
        let http = self.build(Some(Accept::Noting(noted.clone())))?;
        let refused = http.head(self.base.clone()).send().await.err();
        noted.get().cloned().ok_or_else(|| refused.map_or(NetError::Unsendable, |error| self.explain(error)))
    }

    pub fn base(&self) -> &Url {
        &self.base
    }

    /// `path` starts with `/` and goes after the base's own path. What follows a `?` is the query.
    pub fn get(&self, path: &str) -> Request<'_> {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: &str, json: &serde_json::Value) -> Request<'_> {
        let request = self.request(Method::POST, path).header("content-type", "application/json");
        Request { body: Some(json.to_string()), ..request }
    }

    fn request(&self, method: Method, path: &str) -> Request<'_> {
        let mut url = self.base.clone();
        let (path, query) = path.split_once('?').map_or((path, None), |(path, query)| (path, Some(query)));
        url.set_path(&format!("{}{path}", self.base.path().trim_end_matches('/')));
        url.set_query(query);
        Request { client: self, method, url, headers: Ok(HeaderMap::new()), body: None }
    }

    fn allowance(&self) -> Duration {
        if self.outside.proxy.is_some() { PROXY_ALLOWANCE } else { Duration::ZERO }
    }

    fn explain(&self, error: reqwest::Error) -> NetError {
        match NetError::from_request(error) {
            NetError::Unreachable(_) if self.outside.proxy.is_some() => {
                NetError::Unreachable("the proxy is off or could not connect to it")
            }
            error => error,
        }
    }

    /// With `None`, HTTPS uses the system's roots.
    fn build(&self, accept: Option<Accept>) -> Result<reqwest::Client, NetError> {
        let fence = match &self.fence {
            Fence::Public if !is_public(&self.base) => return Err(NetError::NOT_PUBLIC),
            // The only name looked up here is then the proxy's own.
            Fence::Public if self.outside.proxy.is_some() => Fence::Anywhere,
            fence => fence.clone(),
        };
        let mut builder = reqwest::Client::builder()
            .redirect(reqwest::redirect::Policy::none())
            .retry(reqwest::retry::never())
            .no_proxy()
            .http1_only()
            .connect_timeout(CONNECT_DEADLINE + self.allowance())
            .pool_idle_timeout(IDLE_CONNECTION_LIFE)
            .dns_resolver(Fenced { resolver: self.resolver.clone(), fence });
        if let Some(proxy) = &self.outside.proxy {
            builder = builder.proxy(reqwest::Proxy::all(proxy.clone()).map_err(|_| NetError::Unsendable)?);
        }
        let builder = match (accept, self.base.scheme()) {
            (Some(accept), _) => builder.https_only(true).tls_backend_preconfigured(tls::config(accept)),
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
        let (client, more) = (self.client, self.client.allowance());
        let Deadlines { first_byte, idle, total } = deadlines;
        let deadlines = Deadlines { first_byte: first_byte + more, idle: idle + more, total: total + more };
        let leaving = Leaving { method: self.method.as_str(), url: &self.url, body: self.body.as_deref() };
        client.outside.admit(leaving).map_err(NetError::Blocked)?;
        let http = client.http.get_or_init(|| client.build(client.pin.clone().map(Accept::Only)));
        let http = http.as_ref().map_err(Clone::clone)?;
        let mut request = reqwest::Request::new(self.method, self.url);
        *request.headers_mut() = self.headers?;
        *request.body_mut() = self.body.map(Into::into);
        let wait = deadlines.first_byte.min(deadlines.total);
        let reply = timeout(wait, http.execute(request)).await.map_err(|_| NetError::TimedOut(wait))?;
        Ok(Response { reply: reply.map_err(|error| client.explain(error))?, deadlines, started })
    }
}
