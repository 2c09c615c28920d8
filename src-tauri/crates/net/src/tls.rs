//! Certificate pinning. A pin replaces the chain, name and expiry checks, which a node's
//! self-signed certificate cannot pass. The server must still prove that it holds the key.

use std::sync::Arc;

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
use tokio::{net::TcpStream, time::timeout};
use tokio_rustls::TlsConnector;
use url::Url;

use crate::{CONNECT_DEADLINE, NetError};

pub(crate) const PIN_MISMATCH: CertificateError = CertificateError::ApplicationVerificationFailure;

/// The SHA-256, in lower-case hex, of the certificate at `url`. Nothing is sent but the handshake.
pub async fn presented_fingerprint(url: &Url) -> Result<String, NetError> {
    let host = url.host_str().ok_or(NetError::Unsendable)?.trim_matches(['[', ']']);
    let port = url.port_or_known_default().ok_or(NetError::Unsendable)?;
    let name = ServerName::try_from(host.to_owned()).map_err(|_| NetError::Unsendable)?;
    let connector = TlsConnector::from(Arc::new(config(Accept::Any)));
    let handshake = async { connector.connect(name, TcpStream::connect((host, port)).await?).await };
    let stream = timeout(CONNECT_DEADLINE, handshake)
        .await
        .map_err(|_| NetError::CONNECT_TIMED_OUT)?
        .map_err(|error| NetError::from_connecting(&error))?;
    let leaf = stream.get_ref().1.peer_certificates().and_then(<[_]>::first);
    leaf.map(fingerprint).ok_or(NetError::Tls("it presented no certificate"))
}

#[derive(Debug)]
pub(crate) enum Accept {
    Only(String),
    /// For a connection that only looks at the certificate.
    Any,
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
            Accept::Any => Ok(ServerCertVerified::assertion()),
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
