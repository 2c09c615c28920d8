//! The files that a node starts with.

use std::collections::BTreeMap;

use bytes::Bytes;

use crate::Audio;
use crate::node::planted::{LAN_IP, ONION, PEM_BODY, RPC_PASSWORD, SEED_PHRASE, XPRV};

pub const ROUTER_PASSWORD: &str = "Wt6rK9pXc2LmQ7vB";

const NOTES: &str = "Things to do on the node\n\n- Move the photo library to the new disk\n\
    - Test the Nextcloud backup\n- Open a second Lightning channel\n";
const BUDGET: &str =
    "month,power,internet\r\nJanuary,11.40,35.00\r\nFebruary,10.85,35.00\r\nMarch,11.10,35.00\r\n";
const RECIPE: &str = "# Rye bread\n\n500 g rye flour, 400 g water, 100 g starter, 10 g salt.\n\n\
    Rest overnight, then bake for an hour at 220 °C.\n";

pub fn files() -> BTreeMap<String, Bytes> {
    let recovery = format!(
        "Router password: {ROUTER_PASSWORD}\nrpcpassword={RPC_PASSWORD}\nReach it at {LAN_IP} or {ONION}\n\n\
         {SEED_PHRASE}\n{XPRV}\n-----BEGIN EC PRIVATE KEY-----\n{}\n-----END EC PRIVATE KEY-----\n",
        PEM_BODY.join("\n")
    );
    let binary = |start: &[u8], kilobytes: usize| Bytes::from([start, &vec![0; kilobytes * 1000]].concat());
    let (pdf, jpeg) = (binary(b"%PDF-1.7\n", 48), binary(b"\xff\xd8\xff\xe0", 310));
    let mut mp3 = Audio::tagged("title=Low tide|artist=Ines Varga|album=Field recordings").lasting(26).mp3();
    mp3.resize(420_004, 0);
    let files = [
        ("Documents/notes.txt", NOTES.into()),
        ("Documents/budget.csv", BUDGET.into()),
        ("Documents/recovery.txt", recovery.into()),
        ("Documents/Recipes/Rye bread.md", RECIPE.into()),
        ("Documents/Invoices/invoice-9.pdf", pdf.clone()),
        ("Documents/Invoices/invoice-10.pdf", pdf),
        ("Photos/Harbour/IMG_0412.jpg", jpeg.clone()),
        ("Photos/Harbour/IMG_0413.jpg", jpeg),
        ("Music/Field recordings/01 Low tide.mp3", mp3.into()),
    ];
    files.into_iter().map(|(path, content)| (path.to_owned(), content)).collect()
}
