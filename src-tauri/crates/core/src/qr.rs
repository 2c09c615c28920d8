//! Invoices as QR codes.

use qrcode::{Color, EcLevel};
use skerry_protocol::{ErrorCode, Problem, QrCode, Reply};

/// In upper case, which wallets read too and which makes a coarser code.
pub(crate) fn invoice_code(invoice: &str) -> Reply<QrCode> {
    let too_long =
        |_| Problem::new(ErrorCode::Limit, "The invoice is too long for a QR code. Ask for another.");
    let code = qrcode::QrCode::with_error_correction_level(invoice.to_ascii_uppercase(), EcLevel::L);
    let code = code.map_err(too_long)?;
    let dark = code.to_colors().into_iter().map(|color| color == Color::Dark).collect();
    Ok(QrCode { size: code.width() as u32, dark })
}
