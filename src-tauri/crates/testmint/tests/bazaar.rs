//! This test is also what makes `cargo test` build the program for the window's tests.

use std::net::TcpStream;

use skerry_testkit::Bazaar;

#[test]
fn it_serves_until_it_is_dropped() {
    let bazaar = Bazaar::start(env!("CARGO_BIN_EXE_skerry-bazaar").as_ref());
    let mint = bazaar.its("mint").replace("http://", "");
    assert!(bazaar.its("token").starts_with("cashuB") && TcpStream::connect(&mint).is_ok());
    drop(bazaar);
    assert!(TcpStream::connect(&mint).is_err());
}
