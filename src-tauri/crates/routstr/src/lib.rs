//! Pays a model per request, in ecash, under a ceiling.
