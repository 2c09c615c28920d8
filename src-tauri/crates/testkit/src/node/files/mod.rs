use axum::response::Response;

use super::{Received, State, methods::Method};

pub(super) const METHODS: &[Method] = &[];

pub(super) const PLANTED: &[&str] = &[];

#[derive(Default)]
pub struct SimFiles {}

/// `None` for a path that is not served here.
pub(super) fn route(state: &mut State, request: &Received, signed_in: bool) -> Option<Response> {
    None // SEED
}
