use bip39::Language;
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::check_marked;

#[test]
fn labels_in_other_languages_are_known() {
    check_marked([
        "Passwort: «zwei Wörter»",
        "WLAN-Kennwort: «schwertfisch»",
        "Das Passwort für den Router ist «hunter2».",
        "CONTRASEÑA: «pezespada»",
        "Mot de passe\u{a0}: «espadon»",
        r#"{"senha": "«peixe»", "porta": 80}"#,
        "wachtwoord=«zwaardvis»",
        "<Passwort>«geheim»</Passwort>",
        "Пароль: «рыбамеч»",
        "пароль от почты: «hunter2»",
        "密码：«swordfish»，用户：bob",
        "我的密码是«hunter2»请保存",
        "パスワード：«swordfish»",
        "パスワードは«hunter2»です",
        "비밀번호: «swordfish»",
    ]);
}

#[test]
fn seed_phrases_go_in_every_language_and_encoding() {
    for &language in Language::ALL {
        for phrase in language.word_list().chunks_exact(12) {
            let listed = phrase.join(" ");
            let composed: String = listed.nfc().collect();
            let wide = composed.replace(' ', "\u{3000}");
            let mut spellings = vec![listed.clone(), composed.to_uppercase(), wide];
            if listed.starts_with(|c: char| c.is_ascii()) {
                let plain: String = listed.chars().filter(|c| !is_combining_mark(*c)).collect();
                let stems: Vec<&str> = plain.split(' ').map(|word| &word[..word.len().min(4)]).collect();
                spellings.extend([stems.join(" ").to_uppercase(), plain]);
            }
            check_marked(spellings.iter().map(|words| format!("1. «{words}»")));
        }
    }
}

#[test]
fn prose_and_errors_in_other_languages_stay() {
    check_marked([
        "Das Passwort ist falsch. Bitte Passwort eingeben",
        "Falsches Passwort: Zugriff verweigert",
        "Contraseña: incorrecta",
        "Resenha: excelente",
        "Неверный пароль, попробуйте снова",
        "密码错误，请重试。我们在这个国家的人民生活水平不断提高",
        "パスワードを忘れました。あたらしい ものを つくって ください",
        "비밀번호가 올바르지 않습니다 오늘 아침 가족 모두 함께 공원 근처 식당에서 점심 식사를 했습니다",
        "Cada mañana abre una ventana para mirar los árboles del parque mientras toma café con leche caliente",
        "Chaque matin notre voisin traverse lentement cette grande avenue pour acheter quelques légumes frais",
        "They said that this will have been done when you come back from your long trip next week",
    ]);
}
