//! What the name of a column suggests. A name only ever leads to a question.

use super::missing::is_blank_or_mark;

/// Words that may stand beside any of the others, as in `subject_id` and `time (ms)`.
const FILLERS: &str = "id ids no nr num number n name code index idx ix label concept is of in at s ms us ns sec secs \
                       seconds min utc local unix iso start event this current email";
const SUBJECTS: &str = "subject subj sub participant ppt person individual animal rat mouse monkey bird fish fly worm dog \
                        user customer client visitor patient student player agent device machine sensor account \
                        household city country region site station store session sess block run case trace game match \
                        trajectory traj rollout bout visit recording file episode ep series cohort experiment song dyad \
                        env environment sitzung versuchsperson vp tier sujet seance sujeto sesion sessao pid sid uid \
                        proband teilnehmer nutzer benutzer kunde stadt usuario cliente utilisateur participante unit";
/// These count time, and name episodes where each value lasts for some rows.
const PERIODS: &str = "day night week trial round epoch wave sequence seq tag jour dia";
const CLOCKS: &str = "time timestamp timestep timepoint datetime date ts stamp t step tick frame order onset clock when \
                      counter elapsed created logged recorded iteration iter row year month hour minute second \
                      zeit zeitpunkt datum zeitstempel schritt seconds temps heure fecha hora tiempo";
/// These start again whenever a longer unit moves on.
const CYCLES: &str = "month week day hour minute second";
const END_FLAGS: &str = "done dones terminal terminals terminated termination truncated truncation timeout timeouts end \
                         ended last final finished over eos eoe fertig ende fin";
const ACTIONS: &str = "action actions act a choice chosen lever stimulus stim input command cmd control treatment move \
                       decision intervention arm cue button key option offer dose response handlung aktion accion acao azione";
/// Beside these, a word of time names a quantity, and no clock.
const QUANTITIES: &str = "response reaction rt duration latency delay wait waiting dwell interval delta spent taken per total \
                          max mean avg birth due count size length left remaining fuel budget battery reward return score \
                          cumulative distance type zone";
const START_FLAGS: &str = "first reset new begin start starts";
const NEXT: &str = "next new after prime";

/// The words of a name such as `subjectID` or `Trial no.`, in lower case and without digits.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut previous) = (String::new(), ' ');
    for letter in name.chars() {
        spaced.extend((previous.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

fn has(list: &str, word: &str) -> bool {
    let is_form_of = |entry: &str| {
        entry.len() > 2
            && word.strip_prefix(entry).is_some_and(|end| ["id", "num", "no", "nr"].contains(&end))
    };
    list.split(' ').any(|entry| entry == word || is_form_of(entry))
}

/// Whether a word is in the list, and all the others are in it or in one of `beside`.
fn is_named(name: &str, list: &str, beside: &[&str]) -> bool {
    let words = words(name);
    let is_allowed = |word: &String| [list, FILLERS].iter().chain(beside).any(|list| has(list, word));
    words.iter().any(|word| has(list, word)) && words.iter().all(is_allowed)
}

pub fn is_known_subject(name: &str) -> bool {
    is_named(
        name.strip_suffix('s').filter(|one| has(SUBJECTS, &one.to_lowercase())).unwrap_or(name),
        SUBJECTS,
        &[],
    ) && !is_start_flag(name)
}

/// Anything may have an id, so that says less than a known word.
pub fn is_subject(name: &str) -> bool {
    is_known_subject(name)
        || words(name).last().is_some_and(|word| word == "id") && !is_clock(name) && !is_action(name)
}

/// It names one occasion, which several subjects may each have had.
pub fn is_occasion(name: &str) -> bool {
    is_named(name, "session sess block run visit episode ep bout recording sitzung seance sesion sessao", &[])
        || is_clock(name)
}

pub fn is_quantity(name: &str) -> bool {
    words(name).iter().any(|word| has(QUANTITIES, word))
}

/// It may only number the rows as they were saved.
pub fn is_index(name: &str) -> bool {
    is_named(name, "index row", &[])
}

pub fn is_start_flag(name: &str) -> bool {
    is_named(name, START_FLAGS, &[SUBJECTS, "step flag"])
}

pub fn is_period(name: &str) -> bool {
    is_named(name, PERIODS, &[])
}

pub fn is_clock(name: &str) -> bool {
    let words = words(name);
    let has_plain_word = words.iter().any(|word| has("time timestamp datetime date", word))
        || words.first().is_some_and(|word| word == "t");
    is_named(name, CLOCKS, &[PERIODS])
        || is_period(name)
        || is_index(name)
        || has_plain_word && !is_quantity(name)
}

pub fn is_cycle(name: &str) -> bool {
    is_named(name, CYCLES, &[CLOCKS])
}

pub fn is_end_flag(name: &str) -> bool {
    is_named(name, END_FLAGS, &[SUBJECTS, PERIODS, "step flag"])
}

pub fn is_action(name: &str) -> bool {
    is_named(name, ACTIONS, &["taken type side"])
}

/// What is hidden behind an observation tells much of it, and is no action.
pub fn is_state(name: &str) -> bool {
    is_named(name, "state hidden latent true truth class regime", &[])
}

pub fn is_free_text(name: &str) -> bool {
    is_named(name, "comment comments note notes remark remarks description text message", &[])
}

/// Whether `name` is to `observation` as `next_state` and `state'` are to `state`.
pub fn is_next(name: &str, observation: &str) -> bool {
    let bare = |name: &str| name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let (long, short) = (bare(name), bare(observation));
    let is_marked =
        |stem: &str| long.strip_suffix(stem).or(long.strip_prefix(stem)).is_some_and(|rest| has(NEXT, rest));
    !short.is_empty() && is_marked(&short)
        || short == "observation" && is_marked("obs")
        || long == short && name.ends_with('\'') && name != observation
}

/// The truth of a flag, as programs and spreadsheets in several languages write it.
pub fn truth(cell: &str) -> Option<bool> {
    let is_among = |list: &str| list.split(' ').any(|word| word.eq_ignore_ascii_case(cell));
    match cell {
        "1" | "True" | "true" => Some(true),
        "" | "0" | "False" | "false" => Some(false),
        _ if is_among(
            "1.0 1,0 true t yes y x wahr vrai verdadero vero waar ja oui si sim end done tensor(true)",
        ) =>
        {
            Some(true)
        }
        _ if is_among("0.0 0,0 false f no n falsch faux falso onwaar nein non nee tensor(false)") => {
            Some(false)
        }
        _ => is_blank_or_mark(cell).then_some(false),
    }
}
