//! The way out for requests to anyone but the owner's own computer.

use std::{fmt::Debug, sync::Arc};

use skerry_protocol::Reply;
use url::Url;

#[derive(Debug, Clone, Default)]
pub struct Outside {
    /// Not used for a loopback address.
    pub proxy: Option<Url>,
    pub witness: Option<Arc<dyn Witness>>,
}

/// Sees each request whole before it is sent, a retry too.
pub trait Witness: Debug + Send + Sync {
    /// An error stops the request, and tells the owner why.
    fn admit(&self, leaving: Leaving<'_>) -> Reply<()>;
}

/// Headers are left out: they hold only the recipient's own key and fixed values.
#[derive(Debug, Clone, Copy)]
pub struct Leaving<'a> {
    pub method: &'a str,
    pub url: &'a Url,
    pub body: Option<&'a str>,
}

impl Outside {
    pub fn admit(&self, leaving: Leaving<'_>) -> Reply<()> {
        self.witness.as_ref().map_or(Ok(()), |witness| witness.admit(leaving))
    }
}
