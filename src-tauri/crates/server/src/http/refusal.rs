//! A problem as an HTTP reply. Its body is an `error` event.

use axum::{
    Json,
    http::{
        HeaderValue, StatusCode,
        header::{RETRY_AFTER, WWW_AUTHENTICATE},
    },
    response::{IntoResponse, Response},
};
use skerry_protocol::{ErrorCode, Event, Problem};

pub(super) struct Refusal(pub StatusCode, pub Problem);

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Self {
        let status = match problem.code {
            ErrorCode::Invalid | ErrorCode::HoldsSecret => StatusCode::BAD_REQUEST,
            ErrorCode::BadToken => StatusCode::UNAUTHORIZED,
            ErrorCode::Closed | ErrorCode::Declined => StatusCode::FORBIDDEN,
            ErrorCode::NotFound => StatusCode::NOT_FOUND,
            ErrorCode::Busy => StatusCode::CONFLICT,
            ErrorCode::Limit => StatusCode::PAYLOAD_TOO_LARGE,
            ErrorCode::TooFast => StatusCode::TOO_MANY_REQUESTS,
            // The rest are faults of Skerry's or of a node's, which the caller cannot mend.
            _ => StatusCode::SERVICE_UNAVAILABLE,
        };
        Self(status, problem)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let Self(status, Problem { code, message }) = self;
        let mut response = (status, Json(Event::Error { code, message })).into_response();
        if status == StatusCode::UNAUTHORIZED {
            response.headers_mut().insert(WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
        }
        if status == StatusCode::TOO_MANY_REQUESTS {
            // After a minute a token has all its calls again. The message says when it has one.
            response.headers_mut().insert(RETRY_AFTER, HeaderValue::from_static("60"));
        }
        response
    }
}
