use crate::check_marked;

#[test]
fn columns_of_secrets_go() {
    check_marked([
        "name,url,username,password,note\nmail,https://example.org/,bob,«swordfish»,\nshop,,bob,«secret»",
        "\u{feff}\"url\",\"password\",\"timePasswordChanged\"\r\n\"a\",\"«x,\"\"y»\",\"17\"\r\n",
        "name,notes,login_password,login_totp\nmail,\"one,\ntwo\",«swordfish»,«JBSWY3DP»\nshop,,«pw»,",
        "Title\tPassword\nmail\t«two words»\n\nThat is all, I think",
        "Titel;Benutzer;Passwort\nPost;bob;«schwertfisch»",
        "site,password\n\"nas,«swordfish»\nrouter,«marzipan»\"\nshed,«quince»",
        "site,password,note\nnas,«swordfish»,\"old\nrouter,«marzipan»,new\"",
        "password,user\n«swordfish»,bob",
        "| App | Password (old) | API key |\n|---|:-:|---|\n| mail | `«a\\|b»` | «abcdefgh» |\n| shop | | - |\n\nDone",
        "App | Key\n--- | ---\nmail | «x7Kp2mQ9zz41»",
        "| password | «swordfish» |\n| user | bob |",
        "| Item | Value |\n|---|---|\n| user | bob |\n| **Password** | «two words» |",
        "user,bob\npassword,«hunter2»\nhost,attic",
    ]);
}

#[test]
fn ordinary_tables_stay() {
    check_marked([
        "date,payee,amount\n2026-03-10,\"Bakery, Main St\",4.20",
        "key,value\ntheme,dark\nmax_upload_size_bytes,4096\nPROJ-12345,open",
        "item,aisle\ncookie,snacks\nyoghurt,dairy",
        "token,amount\nBTC,1",
        "user,has_password\nbob,true",
        "| Pin | Use |\n|---|---|\n| 4 | ground |",
        "| Option | Meaning |\n|---|---|\n| password | The one to sign in with |",
        "Hello, I forgot my password\nWell, that happens",
    ]);
}
