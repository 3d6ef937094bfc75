//! Labels that differ, but may be meant as one.

/// A browser has Unicode's tables already, and they would be a twentieth of the engine's download.
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
mod forms {
    use js_sys::JsString;

    pub fn nfc(text: &str) -> String {
        JsString::from(text).normalize("NFC").into()
    }

    pub fn nfkd(letter: char) -> String {
        JsString::from(letter).normalize("NFKD").into()
    }
}

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
mod forms {
    use unicode_normalization::UnicodeNormalization;

    pub fn nfc(text: &str) -> String {
        text.nfc().collect()
    }

    pub fn nfkd(letter: char) -> String {
        letter.nfkd().collect()
    }
}

/// The label in Unicode's form NFC. Two labels that agree in this are the same text.
pub fn composed(label: &str) -> String {
    if label.is_ascii() { label.into() } else { forms::nfc(label) }
}

/// Only widths and the no-break space take their compatibility form. All of NFKC would make x² look like x2.
fn plainly(label: &str) -> String {
    let mut text = String::new();
    for letter in label.chars() {
        match letter {
            '\u{a0}' | '\u{3000}' | '\u{ff01}'..='\u{ffee}' => text += &forms::nfkd(letter),
            '−' => text.push('-'),
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => {}
            _ => text.push(letter),
        }
    }
    text
}

/// What look-alikes have in common. They differ only in letter case, in how a character is encoded, in a
/// full stop after a word, or in a `.0` after a number.
pub fn skeleton(label: &str) -> String {
    let mut text = composed(&plainly(&label.to_lowercase()));
    let is_ending = |(stem, ending): &(&str, &str)| match *ending {
        "" => stem.chars().nth(1).is_some() && stem.ends_with(char::is_alphabetic),
        zeros => zeros.bytes().all(|byte| byte == b'0') && stem.parse::<i64>().is_ok(),
    };
    text.truncate(text.rsplit_once('.').filter(is_ending).map_or(text.len(), |(stem, _)| stem.len()));
    text
}

/// A quick test that passes most labels that are their own [`skeleton`], and no others.
pub fn is_own_skeleton(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase() && byte != b'.')
}

/// How two look-alikes differ, to follow "differs only in".
pub fn difference(left: &str, right: &str) -> &'static str {
    if left.to_lowercase() == right.to_lowercase() { "letter case" } else { "how it is typed" }
}
