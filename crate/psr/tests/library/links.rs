use psr::{Link, Registry};

fn read(text: &str) -> Result<Link, String> {
    Link::read(text, &mut Registry::default()).map_err(|refusal| refusal.to_string())
}

#[test]
fn a_link_names_every_setting_and_reads_back_as_itself() {
    let text = read(
        "https://example.org/psr/#learner=cg,cg~b&cg~b.window=2e2&sweep=seed:1,2&plan.horizon=9&paused=1",
    )
    .unwrap()
    .text();
    for part in [
        "#v=3&domain=float-reset&learner=cg,cg~b&steps=100000&",
        "&cg.window=1000&",
        "&cg~b.window=200&",
        "&sweep=seed:1,2&",
        "&plan.horizon=9&",
        "&paused=1",
    ] {
        assert!(text.contains(part), "{text} lacks {part}");
    }
    assert_eq!(read(&text).unwrap().text(), text);
}

#[test]
fn punctuation_that_a_chat_program_escaped_still_reads() {
    assert_eq!(
        read("#learner=cg%2Ccg%7Eb&sweep=seed%3A1%2C2").unwrap().text(),
        read("#learner=cg,cg~b&sweep=seed:1,2").unwrap().text()
    );
}

#[test]
fn a_random_seed_is_drawn_and_written_down() {
    let links = [(); 3].map(|()| read("#seed=random").unwrap());
    let seeds = links.each_ref().map(|link| link.experiment.settings().seed);
    assert!(seeds[0] != seeds[1] || seeds[0] != seeds[2]);
    assert!(links[0].random_seed && links[0].text().contains(&format!("&seed={}&", seeds[0])));
}

#[test]
fn a_sweep_varies_only_the_learners_that_it_names() {
    let link = read("#learner=cg,markov,markov~b&sweep=markov.order,markov~b.order:0,3&trials=2").unwrap();
    let jobs =
        link.experiment.first_jobs().iter().map(|job| (job.learner().label(), job.combination().sweep_value));
    let expected = [
        ("cg", None),
        ("markov", Some("0")),
        ("markov", Some("3")),
        ("markov~b", Some("0")),
        ("markov~b", Some("3")),
    ];
    assert_eq!(jobs.collect::<Vec<_>>(), expected.map(|(label, value)| (label, value.map(String::from))));
    assert_eq!(link.experiment.job_count(), 10);
}

#[test]
fn markov_chooses_its_order_but_in_a_link_of_version_1() {
    let orders = |text: &str| {
        let link = read(text).unwrap();
        assert_eq!(read(&link.text()).unwrap().settings(), link.settings());
        let orders = link.settings().into_iter().filter(|(key, _)| key.ends_with(".order"));
        orders.map(|(_, order)| order).collect::<Vec<_>>()
    };
    for text in ["", "#v=3", "#v=2", "#learner=markov", "#v=1&markov.order=auto"] {
        assert_eq!(orders(text), ["auto"], "{text}");
    }
    assert_eq!(orders("#v=1"), ["2"]);
    assert_eq!(orders("#learner=markov~a,markov~b,markov&markov~b.order=3&v=1"), ["2", "3", "2"]);
}

#[test]
fn the_first_experiment_shows_what_its_introduction_says() {
    let first = read("").unwrap();
    assert!(read(&first.text()).unwrap().introduction().is_some());
    assert_eq!(read("#seed=2").unwrap().introduction(), None);
    let error =
        |job| first.experiment.job(job).start().finish().unwrap().rows.last().unwrap().offline_mse.unwrap();
    let total = |learner| {
        (0..first.experiment.settings().trials).map(|trial| error(3 * trial + learner)).sum::<f64>()
    };
    let [cg, stream, markov] = [0, 1, 2].map(total);
    assert!(2.0 * stream < markov && markov < cg, "{cg} {stream} {markov}");
}

#[test]
fn a_learner_that_cannot_run_is_left_out_with_its_reason() {
    let experiment = read("#domain=pocman,tiger&learner=cg,markov&sweep=seed:1,2").unwrap().experiment;
    let jobs = experiment
        .first_jobs()
        .iter()
        .map(|job| format!("{} {}", job.learner().label(), job.source().name()));
    let expected = ["markov pocman", "markov pocman", "cg tiger", "cg tiger", "markov tiger", "markov tiger"];
    assert_eq!(jobs.collect::<Vec<_>>(), expected);
    let [reason] = experiment.left_out() else { panic!("{:?}", experiment.left_out()) };
    let reason = reason.to_string();
    assert!(reason.starts_with("cg cannot run on pocman") && reason.ends_with("1, 2."), "{reason}");
}

#[test]
fn a_bad_link_names_the_key_and_what_is_allowed() {
    let cases = [
        ("stpes=5", ["stpes", "steps"]),
        ("cg.windw=5", ["cg.windw", "window"]),
        ("cgg.window=5", ["cgg.window", "markov"]),
        ("cg.rate=NaN", ["cg.rate", "from 0 to 1"]),
        ("cg.threshold=inf", ["cg.threshold", "from 1 to 100"]),
        ("steps=-1", ["steps", "from 1 to 100,000,000"]),
        ("steps=2.5", ["steps", "whole number"]),
        ("trials=", ["trials", "from 1 to"]),
        ("seed=4294967296", ["seed", "4,294,967,295"]),
        ("policy=greedy", ["policy", "uniform, reactive"]),
        ("cg.given=maybe", ["cg.given", "1 (on) or 0 (off)"]),
        ("plan.horizon=0", ["plan.horizon", "from 1 to"]),
        ("paused=yes", ["paused", "0, 1"]),
        ("v=4&future=1", ["v=4", "newer"]),
        ("v=one", ["v cannot", "1"]),
        ("domain=chess", ["chess", "cheese"]),
        ("learner=cg,cg", ["twice", "cg~b"]),
        ("steps=5&steps=6", ["steps", "twice"]),
        ("sweep=cg.window", ["sweep", "colon"]),
        ("sweep=cg.window:100,5", ["cg.window", "from 10 to"]),
        ("sweep=em.states:2,3", ["em.states", "listed learner"]),
        ("domain=pocman&learner=cg", ["cg cannot run on pocman", "MB"]),
        ("domain=pocman&learner=myopic", ["myopic cannot run on pocman", "true core tests"]),
    ];
    for (link, mentions) in cases {
        let message = read(&format!("#{link}")).err().unwrap_or_else(|| panic!("{link} was accepted"));
        assert!(mentions.iter().all(|mention| message.contains(mention)), "{link}: {message}");
    }
}
