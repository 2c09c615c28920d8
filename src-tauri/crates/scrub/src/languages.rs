//! Passwords that are labelled in other languages than English.

use std::ops::Range;

use crate::{
    findings::Findings,
    keys::{Key, is_ordinary, is_placeholder, looks_made_up},
    labelled::{Quote, bare_len, is_stand_in},
    scan::{LOOKAHEAD, before, ends_line, line_end, skip, skip_blanks, word_at},
};

/// In lower case. Some are also here without their accents, or with them as separate marks.
const PASSWORD_NAMES: &str = "passwort,kennwort,contraseña,contrasen\u{303}a,contrasena,contrasenya,\
    mot de passe,mot_de_passe,motdepasse,senha,palavra-passe,wachtwoord,lösenord,passord,adgangskode,salasana,\
    hasło,haslo,heslo,jelszó,şifre,kata sandi,mật khẩu,пароль,парола,lozinka,κωδικός πρόσβασης,密码,密碼,口令,\
    パスワード,ハ\u{309a}スワート\u{3099},暗証番号,비밀번호,패스워드,पासवर्ड,รหัสผ่าน,סיסמה,كلمة المرور,كلمة السر,رمز عبور";
/// These also mean "word", "key" or "cipher".
const DOUBTFUL_NAMES: &str = "clave,parola,chave,clé,schlüssel,mdp,ключ,токен,密钥,令牌,トークン,암호";
/// What stands for "is" between a name and its value.
const LINKS: &str = "ist,lautet,es,est,é,è,is,är,er,on,je,to,это,-,–,—,是,为,為,は,는,은";
/// How a message goes on after "password:".
const REMARKS: &str = "falsch,ungültig,erforderlich,fehlt,bitte,nicht,zugriff,incorrecta,incorrecto,inválida,\
    obligatoria,requerida,acceso,invalide,requis,obligatoire,accès,incorreta,obrigatória,acesso,onjuist,\
    ongeldig,verplicht,неверный,неверно,ошибка,не,доступ,错误,不能为空,必填,必須,오류,필수";
/// How many words may say whose password it is.
const MOST_WORDS: usize = 4;

pub fn find(text: &str, found: &mut Findings) {
    let lower = lowered(text);
    for (name, key) in names().filter(|(name, _)| lower.contains(name)) {
        let mut consumed = 0;
        for (start, _) in lower.match_indices(name) {
            if start >= consumed
                && is_whole(&lower, start, name)
                && let Some(value) = secret_after(text, start..start + name.len(), key)
            {
                consumed = value.end;
                found.secret(value);
            }
        }
    }
}

/// Where each word for a password ends.
pub fn password_names(text: &str) -> impl Iterator<Item = usize> + use<> {
    let lower = lowered(text);
    PASSWORD_NAMES.split(',').filter_map(move |name| Some(lower.rfind(name)? + name.len()))
}

/// What a column's heading announces.
pub fn classify(heading: &str) -> Option<Key> {
    let lower = lowered(heading);
    let ends_in = |name: &str| lower.ends_with(name) && is_whole(&lower, lower.len() - name.len(), name);
    names().find(|(name, _)| ends_in(name)).map(|(_, key)| key)
}

fn names() -> impl Iterator<Item = (&'static str, Key)> {
    let of = |names: &'static str, key| names.split(',').map(move |name| (name, key));
    of(PASSWORD_NAMES, Key::Password).chain(of(DOUBTFUL_NAMES, Key::Doubtful))
}

/// Lower case with every offset kept.
fn lowered(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let same_length = |c: char| c.to_lowercase().next().filter(|lower| lower.len_utf8() == c.len_utf8());
    text.chars().map(|c| same_length(c).unwrap_or(c)).collect()
}

/// A long name may end a compound, as in `Routerpasswort`. A short one would be found in `resenha`.
fn is_whole(lower: &str, start: usize, name: &str) -> bool {
    // Scripts with no case do not set a name apart from its neighbours.
    !name.starts_with(char::is_lowercase)
        || (!lower[start + name.len()..].starts_with(char::is_lowercase)
            && (name.len() >= 8 || !lower[..start].ends_with(char::is_lowercase)))
}

fn secret_after(text: &str, name: Range<usize>, key: Key) -> Option<Range<usize>> {
    let closed = skip(text, name.end, |byte| b"\"'\\*`]".contains(&byte));
    let next = skip_blanks(text, closed);
    let is_tag = text[..name.start].ends_with('<') && text[next..].starts_with('>');
    let joint = [":**", ":", "：", "=", "＝"].into_iter().find(|joint| text[next..].starts_with(joint));
    let Some(joint) = joint.or(is_tag.then_some(">")) else { return in_sentence(text, next) };
    let start = skip_blanks(text, next + joint.len());
    let head = word_at(text, start);
    if head.is_empty() {
        let below = skip(text, start, |byte| byte.is_ascii_whitespace());
        return made_up(text, below).filter(|value| ends_line(text, value.end));
    }
    if key == Key::Doubtful {
        return made_up(text, start + usize::from(head.starts_with(['"', '\''])));
    }
    if let Some(quote) = Quote::at(text, start) {
        return (!text[quote.content..].starts_with("${")).then(|| quote.inside(text));
    }
    let word = &head[..value_len(head)];
    if is_stand_in(head) || is_placeholder(word) || is_ordinary(word) || is_listed(word, REMARKS) {
        return None;
    }
    let lead_in = before(text, name.start, 40).trim_start_matches([' ', '\t', '-', '*']);
    let is_secret = matches!(joint, "=" | ">") || looks_made_up(word) || ends_line(text, start + head.len());
    if lead_in.is_empty()
        && (word.is_ascii() || text[name].starts_with(|c: char| c.is_lowercase() || c.is_uppercase()))
    {
        // As a setting, it runs to the end of its line, spaces included.
        let is_one_word = word.len() < head.len() && !head.is_ascii();
        return Some(start..if is_one_word { start + word.len() } else { line_end(text, start) });
    }
    is_secret.then(|| start..start + value_len(&text[start..]))
}

/// "Passwort für den Router: X", "密码是X". With no grammar to go by, the value must look made up.
fn in_sentence(text: &str, mut at: usize) -> Option<Range<usize>> {
    for index in 0..=MOST_WORDS {
        let word = word_at(text, at);
        let attached =
            LINKS.split(',').find(|link| link.len() == 3 && !link.is_ascii() && word.starts_with(link));
        let after_colon = word.match_indices([':', '：']).next().map(|(offset, colon)| offset + colon.len());
        let link = after_colon.or(is_listed(word, LINKS).then_some(word.len())).or(attached.map(str::len));
        if let Some(len) = link.filter(|_| !word.contains("://")) {
            let start = skip_blanks(text, at + len);
            return made_up(text, Quote::at(text, start).map_or(start, |quote| quote.content));
        }
        if index == 0
            && !word.contains('=')
            && let Some(value) = made_up(text, at)
        {
            return Some(value);
        }
        if word.is_empty() || word.ends_with(['.', ',', '?', '。']) {
            break;
        }
        at = skip_blanks(text, at + word.len());
    }
    None
}

fn made_up(text: &str, start: usize) -> Option<Range<usize>> {
    let head = word_at(text, start);
    // Chinese, Japanese and Korean go on with no space after the value.
    let word = head[..value_len(head)].split(|c: char| c >= '\u{3000}').next().unwrap_or_default();
    let is_digits = word.len() >= 6 && word.bytes().all(|byte| byte.is_ascii_digit());
    let is_secret = (looks_made_up(word.trim_end_matches(['!', '?'])) || is_digits)
        && !is_stand_in(head)
        && !word.starts_with(['(', ',', ';', '|']);
    let is_cut = word.len() + 4 > LOOKAHEAD;
    is_secret.then(|| start..start + if is_cut { value_len(&text[start..]) } else { word.len() })
}

fn value_len(text: &str) -> usize {
    let ends = |&(at, c): &(usize, char)| {
        c.is_ascii_whitespace()
            || matches!(c, '，' | '。' | '；' | '、' | '”')
            || text[at..].starts_with("</")
    };
    bare_len(&text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)], b"")
}

fn is_listed(word: &str, list: &str) -> bool {
    let word = lowered(word);
    list.split(',').any(|listed| listed == word)
}
