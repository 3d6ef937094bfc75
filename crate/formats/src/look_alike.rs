//! Labels that differ, but may be meant as one.

/// The accented letters of European alphabets: a combining mark, the plain letters, and the two as one character.
const ACCENTS: [(char, &str, &str); 12] = [
    ('\u{300}', "aeiou", "àèìòù"),
    ('\u{301}', "aeiouycnsz", "áéíóúýćńśź"),
    ('\u{302}', "aeiou", "âêîôû"),
    ('\u{303}', "ano", "ãñõ"),
    ('\u{304}', "aeiou", "āēīōū"),
    ('\u{306}', "agи", "ăğй"),
    ('\u{308}', "aeiouyе", "äëïöüÿё"),
    ('\u{30a}', "au", "åů"),
    ('\u{30b}', "ou", "őű"),
    ('\u{30c}', "cdenrstz", "čďěňřšťž"),
    ('\u{327}', "cs", "çş"),
    ('\u{328}', "ae", "ąę"),
];
/// How far the full-width forms lie above ASCII.
const FULL_WIDTH_SHIFT: u32 = 0xfee0;

/// The label with each accent apart from its letter. Two labels that agree in this are the same text.
pub fn decomposed(label: &str) -> String {
    let mut text = String::new();
    for letter in label.chars() {
        let parts = |&(mark, plain, accented): &(char, &str, &str)| {
            let found = accented.chars().zip(plain.chars()).find(|pair| letter.to_lowercase().eq([pair.0]));
            found.map(|(_, plain)| (plain, mark))
        };
        match (!letter.is_ascii()).then(|| ACCENTS.iter().find_map(parts)).flatten() {
            Some((plain, mark)) if letter.is_uppercase() => text.extend(plain.to_uppercase().chain([mark])),
            Some((plain, mark)) => text.extend([plain, mark]),
            None => text.push(letter),
        }
    }
    text
}

fn plainly(letter: char) -> Option<char> {
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - FULL_WIDTH_SHIFT),
        '−' => Some('-'),
        '\u{a0}' => Some(' '),
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}' => None,
        _ => Some(letter),
    }
}

/// What look-alikes have in common. They differ only in letter case, in how a character is encoded, in a
/// full stop after a word, or in a `.0` after a number.
pub fn skeleton(label: &str) -> String {
    let mut text: String = decomposed(&label.to_lowercase()).chars().filter_map(plainly).collect();
    let is_ending = |(stem, ending): &(&str, &str)| match *ending {
        "" => stem.chars().nth(1).is_some() && stem.ends_with(char::is_alphabetic),
        zeros => zeros.bytes().all(|byte| byte == b'0') && stem.parse::<i64>().is_ok(),
    };
    text.truncate(text.rsplit_once('.').filter(is_ending).map_or(text.len(), |(stem, _)| stem.len()));
    text
}

/// How two look-alikes differ, to follow "differs only in".
pub fn difference(left: &str, right: &str) -> &'static str {
    if left.to_lowercase() == right.to_lowercase() { "letter case" } else { "how it is typed" }
}
