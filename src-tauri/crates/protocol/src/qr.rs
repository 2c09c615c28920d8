wire! {
    /// A QR code, without its quiet zone.
    pub struct QrCode {
        /// Modules along a side.
        pub size: u32,
        /// Row by row, from the top left.
        pub dark: Vec<bool>,
    }
}
