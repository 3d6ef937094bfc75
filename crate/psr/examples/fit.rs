//! Fits a model to a log, scores it on the held-out part, and asks it what comes next.

fn main() -> psr::Result<()> {
    let data = std::env::args().nth(1).map_or_else(|| Ok(psr::Dataset::sample()), psr::Dataset::read)?;
    let (training, held_out) = data.split().expect("the log has more than one step");
    let model = psr::fit(&training, psr::methods::Auto::default())?;
    println!("{:.3} bits per held-out step", model.score(&held_out)?.bits_per_step);
    println!("at the start: {:?}", model.filter().predict(&model.labels().actions[0].label)?);
    Ok(())
}
