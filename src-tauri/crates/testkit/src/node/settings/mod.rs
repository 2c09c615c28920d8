use super::methods::Method;

pub(super) const METHODS: &[Method] = &[];

pub(super) const PLANTED: &[&str] = &[];

#[derive(Default)]
pub struct SimSettings {}
