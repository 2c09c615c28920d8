//! When a failed request is sent again, as Anthropic's and OpenAI's own clients do it.

use std::time::{Duration, SystemTime};

use skerry_net::Response;

use crate::ModelError;

const MOST_RETRIES: u32 = 2;
const FIRST_BACKOFF: Duration = Duration::from_millis(500);
/// A server that asks for more is not waited for.
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub(crate) struct Failure {
    pub error: ModelError,
    pub retry: Retry,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Retry {
    Never,
    WithBackoff,
    After(Duration),
}

impl Retry {
    pub fn of(response: &Response) -> Self {
        let may = match response.headers("x-should-retry").next() {
            Some(said @ ("true" | "false")) => said == "true",
            _ => matches!(response.status(), 408 | 409 | 429 | 500..),
        };
        if may { asked_wait(response).map_or(Self::WithBackoff, Self::After) } else { Self::Never }
    }

    /// How long to wait before the next try, if there is to be one.
    pub fn wait(self, retries_so_far: u32) -> Option<Duration> {
        match self {
            _ if retries_so_far >= MOST_RETRIES => None,
            Self::Never => None,
            Self::WithBackoff => {
                Some((FIRST_BACKOFF * (1 << retries_so_far)).mul_f64(1.0 - fastrand::f64() / 4.0))
            }
            Self::After(wait) => Some(wait).filter(|&wait| wait <= LONGEST_WAIT),
        }
    }
}

impl From<ModelError> for Failure {
    fn from(error: ModelError) -> Self {
        let retry = match error {
            // The server is fine, and the model may well do better the next time.
            ModelError::MalformedCall => Retry::After(Duration::ZERO),
            ModelError::Overloaded { .. } => Retry::WithBackoff,
            _ => Retry::Never,
        };
        Self { error, retry }
    }
}

fn asked_wait(response: &Response) -> Option<Duration> {
    let header = |name| response.headers(name).next().map(str::trim);
    let seconds = |text: &str, unit: f64| Duration::try_from_secs_f64(text.parse::<f64>().ok()? * unit).ok();
    let date = |text| httpdate::parse_http_date(text).ok()?.duration_since(SystemTime::now()).ok();
    header("retry-after-ms")
        .and_then(|text| seconds(text, 0.001))
        .or_else(|| header("retry-after").and_then(|text| seconds(text, 1.0).or_else(|| date(text))))
}
