//! The course explains each term, and names each world and learner, before it uses them.

use super::reader::{course, glossary, plain};
use psr::LearnerConfig;
use psr::domain::builtin;
use psr::formats::link::{last, pairs};
use std::ops::Range;

/// The glossary's terms in lower case, longest first.
fn terms() -> Vec<String> {
    let mut terms: Vec<_> =
        glossary().lines().filter_map(|line| line.strip_prefix("## ")).map(str::to_lowercase).collect();
    terms.sort_by_key(|term| std::cmp::Reverse(term.len()));
    terms
}

/// Where each term is used, in the singular or the plural. "Hidden state" is not a use of "state".
fn uses<'terms>(words: &str, terms: &'terms [String]) -> Vec<(Range<usize>, &'terms str)> {
    let words = words.to_ascii_lowercase();
    let is_letter = |letter: char| letter.is_alphanumeric() || letter == '\\';
    let mut found: Vec<(Range<usize>, &str)> = Vec::new();
    for term in terms {
        let stem = term.strip_suffix('s').unwrap_or(term);
        for form in [stem.into(), format!("{stem}s"), format!("{}ies", stem.trim_end_matches('y'))] {
            for (start, _) in words.match_indices::<&str>(&form) {
                let place = start..start + form.len();
                let is_word =
                    !words[..start].ends_with(is_letter) && !words[place.end..].starts_with(is_letter);
                if is_word && !found.iter().any(|(longer, _)| longer.contains(&start)) {
                    found.push((place, term));
                }
            }
        }
    }
    found.sort_by_key(|(place, _)| place.start);
    found
}

/// A lesson's title, summary and headings may announce a term that it links, but its sentences must wait for the link.
fn early_uses(course: &[(String, String)], terms: &[String]) -> Vec<String> {
    let (mut explained, mut faults) = (Vec::new(), Vec::new());
    for (name, markdown) in course {
        let is_heading = |&(number, line): &(usize, &str)| number == 2 || line.starts_with('#');
        let (headings, body): (Vec<_>, Vec<_>) = markdown.lines().enumerate().partition(is_heading);
        for lines in [body, headings] {
            let (words, anchors) = plain(&lines.iter().map(|&(_, line)| line).collect::<Vec<_>>().join("\n"));
            for (place, term) in uses(&words, terms) {
                let link = anchors
                    .iter()
                    .find(|one| one.target.starts_with("term:") && one.place.contains(&place.start));
                if link.is_some_and(|link| link.place == place) {
                    explained.push(term);
                } else if link.is_none() && !explained.contains(&term) {
                    faults.push(format!("{name} uses “{term}” before it is linked"));
                }
            }
        }
    }
    let unused = terms.iter().filter(|term| !explained.contains(&term.as_str()));
    faults.extend(unused.map(|term| format!("no lesson links “{term}”")));
    faults
}

#[test]
fn no_term_is_used_before_it_is_linked() {
    assert_eq!(early_uses(&course(), &terms()), [""; 0]);
}

#[test]
fn a_lesson_out_of_order_is_noticed() {
    let mut course = course();
    course.swap(1, 3);
    assert!(early_uses(&course, &terms()).contains(&"matrix uses “belief” before it is linked".into()));
}

#[test]
fn each_world_is_named_before_its_first_experiment_and_each_learner_beside_its_first() {
    let (mut earlier, learners) = (String::new(), LearnerConfig::builtins());
    for (name, markdown) in course() {
        let (words, anchors) = plain(&markdown);
        let words = words.to_ascii_lowercase();
        assert!(!words.contains("the psr"), "{name} must say which learner it means");
        for anchor in anchors.iter().filter(|anchor| anchor.target.starts_with("#domain=")) {
            let keys = pairs(&anchor.target).unwrap();
            let world = builtin(last(&keys, "domain").unwrap()).map_or("sample log", |world| world.title);
            let before = [&earlier, &words[..anchor.place.start]].concat();
            assert!(before.contains(&world.to_lowercase()), "{name} has not introduced {world}");
            for label in last(&keys, "learner").into_iter().flat_map(|list| list.split(',')) {
                let learner = learners.iter().find(|learner| Some(learner.name()) == label.split('~').next());
                let title = learner.map_or("your code".into(), |learner| learner.title().to_lowercase());
                let title = title.split(['(', ',']).next().unwrap().trim();
                assert!(before.contains(title) || words.contains(title), "{name} does not name {title}");
            }
        }
        earlier += &words;
    }
}

#[test]
fn the_names_that_links_use_are_kept() {
    let names: Vec<_> = course().into_iter().map(|(name, _)| name).collect();
    for name in "predictions memory rank online discovery search comparing change data planning".split(' ') {
        assert!(names.iter().any(|other| other == name), "{name}");
    }
}
