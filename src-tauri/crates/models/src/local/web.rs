//! Files from the web. Model hosts redirect to a CDN, so redirects are followed here, one by one:
//! each is a request of its own for the proxy and the privacy log.

use std::time::Duration;

use skerry_net::{Client, Deadlines, NetError, Outside, Response, is_loopback};
use url::{Position, Url};

use super::LocalError;

const MOST_REDIRECTS: usize = 5;
const SMALL_FILE_DEADLINE: Deadlines = Deadlines::within(Duration::from_secs(10));
const MAX_SMALL_FILE_BYTES: usize = 1 << 20;

pub fn is_plain(url: &Url) -> bool {
    matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none()
}

pub async fn small_file(url: &Url, outside: &Outside) -> Result<Vec<u8>, LocalError> {
    let response = get(url, 0, outside, SMALL_FILE_DEADLINE).await?;
    response.bytes(MAX_SMALL_FILE_BYTES).await.map_err(|why| failed(url, why))
}

/// A status of 200, or of 206 if the server goes on from byte `start`.
pub async fn get(
    url: &Url,
    start: u64,
    outside: &Outside,
    deadlines: Deadlines,
) -> Result<Response, LocalError> {
    let mut url = url.clone();
    for _ in 0..=MOST_REDIRECTS {
        let origin = url.join("/").map_err(|_| failed(&url, NetError::Unsendable))?;
        let client = Client::new(origin, None).leaving_by(outside);
        let mut request = client.get(&url[Position::BeforePath..Position::AfterQuery]);
        if start > 0 {
            request = request.header("range", &format!("bytes={start}-"));
        }
        let response = request.send(deadlines).await.map_err(|why| failed(&url, why))?;
        let range = response.headers("content-range").next().unwrap_or_default();
        match response.status() {
            200 => return Ok(response),
            206 if range.starts_with(&format!("bytes {start}-")) => return Ok(response),
            301..=303 | 307 | 308 => {
                let next = response.headers("location").next().and_then(|location| url.join(location).ok());
                url = next
                    .filter(|next| may_follow(&url, next))
                    .ok_or_else(|| not_served(&url, "it redirected to an unsafe address"))?;
            }
            status => return Err(not_served(&url, &format!("HTTP {status}"))),
        }
    }
    Err(not_served(&url, "it kept redirecting"))
}

pub fn failed(url: &Url, why: NetError) -> LocalError {
    LocalError::Network { host: url.authority().to_owned(), why }
}

fn not_served(url: &Url, why: &str) -> LocalError {
    LocalError::NotServed { host: url.authority().to_owned(), why: why.to_owned() }
}

/// Never from HTTPS down to HTTP, and never from the web into this computer's own services.
fn may_follow(from: &Url, to: &Url) -> bool {
    is_plain(to)
        && (from.scheme() == "http" || to.scheme() == "https")
        && (is_loopback(from) || !is_loopback(to))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_redirect_may_not_drop_encryption_or_turn_inwards() {
        let follows = |to: &str| may_follow(&"https://hub.example/m".parse().unwrap(), &to.parse().unwrap());
        assert!(follows("https://cdn.example/m?signature=1"));
        for to in ["http://cdn.example/m", "https://localhost/m", "https://me:pw@cdn.example/", "file:///m"] {
            assert!(!follows(to), "{to}");
        }
    }
}
