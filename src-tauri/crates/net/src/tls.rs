//! Certificate pinning. A pin replaces the chain, name and expiry checks, which a node's
//! self-signed certificate cannot pass. The server must still prove that it holds the key.

use std::sync::{Arc, OnceLock};

use rustls::{
    CertificateError, ClientConfig, DigitallySignedStruct, SignatureScheme,
    client::{
        Resumption,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    },
    crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms},
    pki_types::{CertificateDer, ServerName, UnixTime},
};
use sha2::{Digest, Sha256};

pub(crate) const PIN_MISMATCH: CertificateError = CertificateError::ApplicationVerificationFailure;

#[derive(Debug)]
pub(crate) enum Accept {
    Only(String),
    /// Notes the fingerprint and ends the handshake there, so that no request can follow.
    Noting(Arc<OnceLock<String>>),
    /// For a plain HTTP client, which would otherwise load the system's roots for nothing.
    Nothing,
}

pub(crate) fn config(accept: Accept) -> ClientConfig {
    let provider = provider();
    let verifier = Verifier { accept, algorithms: provider.signature_verification_algorithms };
    let mut config = ClientConfig::builder_with_provider(Arc::new(provider))
        .with_safe_default_protocol_versions()
        .expect("ring supports the default TLS versions")
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    // A resumed session shows no certificate, so a change would go unnoticed.
    config.resumption = Resumption::disabled();
    config
}

#[allow(
    deprecated,
    reason = "ring has no post-quantum key exchange, but it is the one provider that the workspace links"
)]
pub(crate) fn provider() -> CryptoProvider {
    crypto::ring::default_provider()
}

fn fingerprint(certificate: &CertificateDer) -> String {
    hex::encode(Sha256::digest(certificate))
}

#[derive(Debug)]
struct Verifier {
    accept: Accept,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        leaf: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        match &self.accept {
            Accept::Noting(noted) => {
                noted.get_or_init(|| fingerprint(leaf));
                Err(PIN_MISMATCH.into())
            }
            Accept::Only(pin) if *pin == fingerprint(leaf) => Ok(ServerCertVerified::assertion()),
            Accept::Only(_) | Accept::Nothing => Err(PIN_MISMATCH.into()),
        }
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, leaf, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        leaf: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, leaf, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}
